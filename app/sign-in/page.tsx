export { SignInScreen as default } from '@/components/access/sign-in-screen';
