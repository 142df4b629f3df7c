import { expect, it, vi } from 'vitest';
import { addressSchema, guardLookup, isLinkLocal, originOf } from './address';

// Nothing here makes a request or a look-up.
it.each([
  '169.254.169.254',
  '169.254.0.1',
  '[fe80::1]',
  'febf::1',
  '::ffff:169.254.169.254',
  '64:ff9b::a9fe:a9fe',
  'fd00:ec2::254',
  '2852039166',
  '0xa9.0xfe.1.1',
])('counts %s as link-local', (host) => expect(isLinkLocal(host)).toBe(true));

it.each(['127.0.0.1', '10.0.0.1', '169.255.0.1', '[::1]', 'erp.example.com'])('lets %s be', (host) =>
  expect(isLinkLocal(host)).toBe(false),
);

it('judges a name by every address that it resolves to', () => {
  const resolvingTo = (...addresses: string[]) => {
    const done = vi.fn();
    guardLookup((_host, _options, answer) =>
      answer(
        null,
        addresses.map((address) => ({ address, family: 4 })),
      ),
    )('erp.example.com', { all: true }, done);
    return done.mock.calls[0][0];
  };
  expect(resolvingTo('10.0.0.1')).toBeNull();
  expect(resolvingTo('10.0.0.1', '169.254.1.1').message).toContain('link-local');
});

it.each([
  ['http://169.254.1.1/', 'link-local'],
  ['https://ann:pw@erp.example.com', 'password'],
  ['https://erp.example.com?key=1', 'query'],
  ['file:///etc/hosts', 'starts with'],
  ['erp.example.com', 'starts with'],
])('says what is wrong with %s', (address, cause) =>
  expect(addressSchema.safeParse(address).error?.message).toContain(cause),
);

it('knows the origin of a database', () => {
  expect(originOf('postgresql://reader@DB.example.com/erp')).toBe('postgres://db.example.com:5432');
});
