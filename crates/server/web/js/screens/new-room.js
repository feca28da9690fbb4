import { h, useState } from "../lib/preact.js";
import { navigate } from "../lib/router.js";
import { SettingsForm } from "../room/settings.js";
import { callAsPlayer } from "../state/identity.js";
import { options } from "../state/options.js";
import { report } from "../state/toast.js";
import { t } from "../text/index.js";
import { Button } from "../widgets/button.js";
import { Page, Panel } from "../widgets/page.js";

/** Makes a room and goes there, and is busy meanwhile so that two taps make one room. */
export function useRoomMaker({ replace = false } = {}) {
  const [busy, setBusy] = useState(false);
  const make = async (/** @type {object} */ request) => {
    setBusy(true);
    try {
      /** @type {{ code: string }} */
      const { code } = await callAsPlayer("POST", "/rooms", request);
      navigate(`/r/${code}`, { replace });
    } catch (error) {
      setBusy(false);
      report(error);
    }
  };
  return { busy, make };
}

export function NewRoom() {
  const [settings, onChange] = useState(options.value.settings);
  const { busy, make } = useRoomMaker({ replace: true });
  const footer = h(
    Button,
    { class: "primary grow", command: "submit", disabled: busy, onClick: () => make({ settings }) },
    t.setup.create,
  );
  return h(
    Page,
    { name: "new-room", title: t.home.newRoom, footer },
    h(Panel, { title: t.setup.rules }, h(SettingsForm, { settings, onChange })),
  );
}
