import type { EventOf } from '@forerun/engine/events';
import { useFormat, useT } from '@/components/i18n';
import type { Call, Span, Speculation } from '../spans';
import { CallDiff } from './call-diff';
import { messages } from './messages';
import { Part, Payload, Whole } from './parts';

interface Props<Kind> {
  span: Kind;
  sessionKey?: string;
}

/** A span's payloads, and how its guess compares with what really happened. */
export function Evidence({ span, sessionKey }: Props<Span>) {
  const t = useT(messages);
  switch (span.kind) {
    case 'think':
      return null;
    case 'call':
      return <CallEvidence span={span} sessionKey={sessionKey} />;
    case 'speculation':
      return <SpeculationEvidence span={span} sessionKey={sessionKey} />;
    case 'message':
      return (
        <Whole event={span.began} sessionKey={sessionKey}>
          {({ text }) => <Payload title={t('text')} value={text} />}
        </Whole>
      );
    case 'skip':
      return (
        <Whole event={span.began} sessionKey={sessionKey}>
          {({ args }) => args && <Payload title={t('arguments')} value={args} />}
        </Whole>
      );
  }
}

function CallEvidence({ span: { began, ended }, sessionKey }: Props<Call>) {
  const t = useT(messages);
  const format = useFormat();
  const nearest = ended?.miss?.nearest;
  return (
    <>
      <Whole event={began} sessionKey={sessionKey}>
        {(real) => (
          <>
            {nearest && (
              <Part title={t('nearest')} note={t('likely', { probability: format.percent(nearest.probability) })}>
                <CallDiff guess={nearest} real={real} />
              </Part>
            )}
            <Reasons explanation={nearest?.explanation} />
            <Payload title={t('arguments')} value={real.args} />
          </>
        )}
      </Whole>
      {ended && (
        <Whole event={ended} sessionKey={sessionKey}>
          {({ error, result }) => (
            <Payload title={t(error === undefined ? 'result' : 'error')} value={error ?? result} />
          )}
        </Whole>
      )}
    </>
  );
}

function SpeculationEvidence({ span: { began, ruledOutBy }, sessionKey }: Props<Speculation>) {
  const t = useT(messages);
  if (began.kind === 'model') return <Reasons explanation={began.explanation} />;
  return (
    <Whole event={began} sessionKey={sessionKey}>
      {(guess) => (
        <>
          {ruledOutBy && (
            <Part title={t('instead')}>
              <Whole event={ruledOutBy.began} sessionKey={sessionKey}>
                {(real) => <CallDiff guess={guess} real={real} />}
              </Whole>
            </Part>
          )}
          <Reasons explanation={guess.explanation} withOrigins={!ruledOutBy} />
          <Payload title={t('arguments')} value={guess.args} />
        </>
      )}
    </Whole>
  );
}

function Reasons({
  explanation,
  withOrigins,
}: Pick<EventOf<'speculation.launched'>, 'explanation'> & { withOrigins?: boolean }) {
  const t = useT(messages);
  if (!explanation) return null;
  return (
    <Part title={t('whyGuessed')}>
      <ul className="marker:text-edge flex list-disc flex-col gap-1 pl-4 text-xs">
        {explanation.reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
        {withOrigins &&
          Object.entries(explanation.origins).map(([name, origin]) => (
            <li key={name}>{t('argumentOrigin', { name, origin })}</li>
          ))}
      </ul>
    </Part>
  );
}
