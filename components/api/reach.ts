const PROXY_STATUSES = [502, 503, 504];

/** A TypeError, as from `fetch`, which is how a screen tells silence from a refusal. */
const silence = (detail = '') =>
  new TypeError(`The server did not answer${detail}. Check that Forerun is running, then try again.`);

/** `fetch`, with one plain error whether nothing answers or a proxy's error page does. */
export async function reach(...request: Parameters<typeof fetch>) {
  const response = await fetch(...request).catch((error: unknown) => {
    throw error instanceof TypeError ? silence() : error;
  });
  const isOurs = response.headers.get('content-type')?.includes('json');
  if (PROXY_STATUSES.includes(response.status) && !isOurs) throw silence(` (status ${response.status})`);
  return response;
}
