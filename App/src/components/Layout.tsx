import { type ReactNode, useEffect } from "react";
import { openSheet } from "../state/route";
import { useSession } from "../state/session";
import { Icon, IconButton, type IconName } from "./Icon";

interface ScreenProps {
  title: string;
  subtitle?: string;
  children: ReactNode;
}

export function Screen({ title, subtitle, children }: ScreenProps): JSX.Element {
  const { changes, isPhone } = useSession();
  useEffect(() => {
    document.title = `${title} · Vigil`;
    scrollTo(0, 0);
    return () => changes.notice.set(undefined);
  }, [changes, title]);
  return (
    <>
      <header className="screen-header">
        <h1>{title}</h1>
        <p className="soft">{subtitle}</p>
        {!isPhone && (
          <>
            <IconButton icon="search" label="Find anything" onClick={() => openSheet("search")} />
            <IconButton icon="undo" label="Recent changes" onClick={() => openSheet("changes")} />
          </>
        )}
      </header>
      {children}
    </>
  );
}

interface CardProps {
  title?: string;
  /** Stands beside the title. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, aside, children }: CardProps): JSX.Element {
  return (
    <section className="card">
      {title && (
        <div className="card-header">
          <h2>{title}</h2>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  children?: ReactNode;
}

/** In place of a list that has nothing in it. */
export function Empty({ icon, title, children }: EmptyProps): JSX.Element {
  return (
    <div className="empty">
      <Icon name={icon} />
      <p className="strong">{title}</p>
      {children && <p className="soft">{children}</p>}
    </div>
  );
}

/** Says that a phone's list is not all there is. */
export function PhoneHasPart({ isSo, children }: { isSo: boolean; children: string }): JSX.Element | null {
  const { isPhone } = useSession();
  return isPhone && isSo ? <p className="soft centred">{children}</p> : null;
}

/** The daemon's reason for saying no, if there is one. */
export function Refused({ message }: { message: string | undefined }): JSX.Element | null {
  if (message === undefined) return null;
  return (
    <p className="refused" role="alert">
      {message}
    </p>
  );
}

/** Figures under their names. One without a value is left out. */
export function Figures({
  figures,
}: {
  figures: Record<string, string | false | null | undefined>;
}): JSX.Element {
  const given = Object.entries(figures).filter(([, value]) => value);
  return (
    <dl className="figures">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
