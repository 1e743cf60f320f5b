import { dismiss, notices } from "../shell/notices";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { Words } from "./Words";

export function Notices() {
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice">
          <Icon name={notice.isWarning ? "warning" : "check"} />
          <p>
            <Words text={notice.text} />
          </p>
          <Button icon="close" label="Dismiss" look="icon" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </aside>
  );
}
