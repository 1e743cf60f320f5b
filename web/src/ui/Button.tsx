import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** With `icon`, the label is only spoken. */
  look?: "plain" | "primary" | "quiet" | "icon" | "stacked";
  /** Whether a narrow screen shows the icon alone. */
  isCompact?: boolean;
  isPressed?: boolean;
  isDisabled?: boolean;
  shortcut?: string;
}

export function Button({ label, onClick, icon, look = "plain", isCompact, isPressed, isDisabled, shortcut }: Props) {
  return (
    <button
      type="button"
      class={`button ${look}${isCompact ? " compact" : ""}`}
      title={shortcut ? `${label} (${shortcut})` : look === "icon" ? label : undefined}
      aria-pressed={isPressed}
      // A button that is truly disabled would drop the keyboard's focus.
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}
