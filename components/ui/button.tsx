import clsx from 'clsx';
import { Copy, LoaderCircle, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps } from 'react';
import { useT } from '@/components/i18n';
import { messages } from './messages';
import { toast } from './toast';
import { Tooltip } from './tooltip';

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-xs hover:bg-accent/90',
  secondary: 'border border-edge/70 bg-surface text-ink shadow-xs hover:bg-sunken',
  ghost: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'border border-danger/40 bg-surface text-danger hover:bg-danger/10',
};
const SIZES = { md: 'h-8 px-3', sm: 'h-7 px-2 text-xs', icon: 'size-7' };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  className?: string;
}

const classesOf = ({ variant = 'secondary', size = 'md', className }: Look) =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap',
    'disabled:opacity-50 aria-pressed:bg-accent/10 aria-pressed:text-accent [&_svg]:size-3.5',
    VARIANTS[variant],
    SIZES[size],
    className,
  );

type ButtonProps = Look & ComponentProps<'button'> & { busy?: boolean };

export function Button({ variant, size, icon: Icon, className, busy, disabled, children, ...rest }: ButtonProps) {
  return (
    <button type="button" disabled={disabled || busy} className={classesOf({ variant, size, className })} {...rest}>
      {busy ? <LoaderCircle aria-hidden className="animate-spin" /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function ButtonLink(props: Look & ComponentProps<typeof Link>) {
  const { variant, size, icon: Icon, className, children, ...rest } = props;
  return (
    <Link prefetch={false} className={classesOf({ variant, size, className })} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" size="icon" aria-label={label} {...rest} />
    </Tooltip>
  );
}

export function CopyButton({ text, className }: { text: string; className?: string }) {
  const t = useT(messages);
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    toast(t('copied'));
  };
  const onClick = () => void copy().catch(() => toast.error(t('copyRefused')));
  return <IconButton label={t('copy')} icon={Copy} className={className} onClick={onClick} />;
}
