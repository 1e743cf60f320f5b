import { dismiss, notices } from "../shell/notices";
import { Button } from "./Button";
import { Icon } from "./Icon";

export function Notices() {
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice">
          <Icon name={notice.isWarning ? "warning" : "check"} />
          <p>{notice.text}</p>
          <Button icon="close" label="Dismiss" look="icon" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </aside>
  );
}
