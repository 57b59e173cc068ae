import { Icon } from "../../components/Icon";
import { Refused } from "../../components/Layout";
import { secondsOf } from "../../format/lengths";
import { counted, dotted } from "../../format/text";
import { everyMinute, useNow } from "../../state/clock";
import { useQuery } from "../../state/query";
import { openSheet, useRoute } from "../../state/route";
import { useWording } from "../../state/session";
import { useStore } from "../../state/store";
import { type Kept, waitingIn } from "../kept";
import type { RelayLink } from "../link";
import { OutboxSheet } from "./OutboxSheet";
import { useSubscribedTopic } from "./Setup";
import { alertStanding, clockWarning, troubleName } from "./standingWords";

interface StandingProps {
  link: RelayLink;
  kept: Kept;
  /** Why a link that was opened could not be read. */
  linkError?: string;
}

/** The line above each screen: how many changes wait, when the computer was last heard, and the alert. */
export function Standing({ link, kept, linkError }: StandingProps): JSX.Element {
  const wording = useWording();
  const now = useNow(everyMinute);
  const failure = useStore(link.failure);
  const isOpen = useRoute().options.sheet === "outbox";
  const goalAt = useQuery("status", {}).value?.goalAt;
  const [subscribedTopic] = useSubscribedTopic();
  const { log, contact, view, pairing } = kept;

  const waiting = waitingIn(log).length;
  const returned = log.deeds.filter(({ stage }) => stage === "returned").length;
  const alert = alertStanding(goalAt ? secondsOf(goalAt) : undefined, contact, now, wording);
  const needsLook = returned > 0 || alert.isAmiss;
  const changes = dotted(
    returned > 0 && `${counted(returned, "change")} came back`,
    `${waiting} waiting`,
    contact.trouble && troubleName[contact.trouble],
  );
  return (
    <>
      <button
        type="button"
        className={needsLook ? "standing amiss" : "standing"}
        aria-haspopup="dialog"
        onClick={() => openSheet("outbox")}
      >
        <span className="row-main">
          <span className="strong">{dotted(changes, alert.text)}</span>
          <span className="soft">Computer last heard {view && wording.time(view.head.at)}</span>
        </span>
        <Icon name="next" />
      </button>
      {subscribedTopic !== pairing?.topics.alerts && (
        <p className="banner">
          <span>Alerts ring only once the ntfy app has subscribed.</span>
          <button type="button" aria-haspopup="dialog" onClick={() => openSheet("outbox")}>
            Set up
          </button>
        </p>
      )}
      <Refused message={failure ?? linkError ?? clockWarning(contact, now)} />
      {isOpen && <OutboxSheet link={link} kept={kept} />}
    </>
  );
}
