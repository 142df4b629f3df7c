import { reach } from '@/components/api/reach';

export class AuthRefusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export async function authRequest(path: 'sign-in/email' | 'sign-out' | 'change-password', body: object = {}) {
  const headers = { 'content-type': 'application/json' };
  const response = await reach(`/api/auth/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  if (response.ok) return;
  const { message } = (await response.json().catch(() => ({}))) as { message?: string };
  throw new AuthRefusal(response.status, message ?? response.statusText);
}
