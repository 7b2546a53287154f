/** The browser's own notifications, which plain HTTP does not have. */

import { useState } from "preact/hooks";
import { recall, remember } from "../api/stored";
import icon from "./icon.svg";

const isOffered = () => isSecureContext && typeof Notification !== "undefined";
const isOn = () => isOffered() && Notification.permission === "granted" && recall<boolean>("notify", false);

export function notify(title: string, body: string, address: string): void {
  if (!isOn()) return;
  try {
    // The tag makes one notification of those that several tabs raise.
    const notification = new Notification(title, { body, tag: address, icon });
    notification.onclick = () => {
      focus();
      location.assign(address);
      notification.close();
    };
  } catch {
    // Phones allow them only from a service worker. The tab's title still shows the news.
  }
}

export function NotificationSwitch() {
  const [{ on }, set] = useState({ on: isOn() });
  const turn = async (wanted: boolean) => {
    set({ on: wanted });
    remember("notify", wanted && (await Notification.requestPermission()) === "granted");
    set({ on: isOn() });
  };
  if (!isOffered()) return <small>This browser gives no notifications here: they need HTTPS.</small>;
  if (Notification.permission === "denied")
    return <small>Notifications are blocked in this browser's settings for the site.</small>;
  return (
    <label class="tick">
      <input type="checkbox" checked={on} onChange={(event) => turn(event.currentTarget.checked)} />
      Notify me in this browser, while hexfront is open in a tab
    </label>
  );
}
