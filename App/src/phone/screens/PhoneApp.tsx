import { useEffect, useState } from "react";
import { App } from "../../App";
import { messageOf } from "../../daemon/link";
import { useStore } from "../../state/store";
import type { Pairing } from "../kept";
import type { RelayLink } from "../link";
import { looksLikeLink, readLink } from "../pairing";
import { Standing } from "./Standing";
import { AwaitingView, InstallFirst, PairAnew, PasteLink, Welcome } from "./Welcome";

/** The app, or whatever has to come before it on a phone. */
export function PhoneApp({ link }: { link: RelayLink }): JSX.Element | null {
  const kept = useStore(link.kept);
  const failure = useStore(link.failure);
  const [offer, settleOffer] = useOfferedPairing();
  const [staysInSafari, setStaysInSafari] = useState(false);

  const mailbox = offer.pairing?.topics.mail;
  // An iPhone's app starts with the link that it was installed from, for ever.
  const isKnown = kept && mailbox && [kept.pairing?.topics.mail, ...kept.formerMailboxes].includes(mailbox);
  const mustInstall = navigator.standalone === false && !staysInSafari;
  const needsNoQuestion = kept && !kept.pairing && kept.log.deeds.length === 0 && !mustInstall;

  function accept(): void {
    if (offer.pairing)
      link.pair(offer.pairing).then(settleOffer, (error) => link.failure.set(messageOf(error)));
  }

  useEffect(() => {
    if (isKnown) settleOffer();
    else if (needsNoQuestion) accept();
  });

  if (!isSecureContext) {
    return (
      <Welcome title="This page needs https://">A browser encrypts and works offline only then.</Welcome>
    );
  }
  if (!kept) return failure ? <Welcome title="Vigil cannot start">{failure}</Welcome> : null;
  if (offer.pairing) {
    if (isKnown || needsNoQuestion)
      return failure ? <Welcome title="Vigil cannot pair">{failure}</Welcome> : null;
    if (mustInstall) return <InstallFirst onStay={() => setStaysInSafari(true)} />;
    return <PairAnew kept={kept} pairing={offer.pairing} onAccept={accept} onDecline={settleOffer} />;
  }
  if (!kept.pairing) return <PasteLink link={link} kept={kept} error={offer.error} />;
  if (!kept.view) return <AwaitingView link={link} kept={kept} failure={failure} />;
  return <App standing={<Standing link={link} kept={kept} linkError={offer.error} />} />;
}

interface Offer {
  pairing?: Pairing;
  error?: string;
}

/** The pairing in the address. The function takes it out of there, and so out of the browser's history. */
function useOfferedPairing(): [Offer, () => void] {
  const [offer, setOffer] = useState<Offer>({});

  function settle(error?: string): void {
    history.replaceState(null, "", location.pathname);
    setOffer({ error });
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: `settle` only uses a setter.
  useEffect(() => {
    function read(): void {
      if (!looksLikeLink(location.hash)) return;
      readLink(location.hash, location.origin + location.pathname).then(
        (pairing) => setOffer({ pairing }),
        (error) => settle(messageOf(error)),
      );
    }
    read();
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);

  return [offer, () => settle()];
}
