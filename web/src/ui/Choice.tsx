import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: [value: T, name: string][];
  value: T;
  onChange: (value: T) => void;
}

/** A few options side by side. */
export function Segments<T>({ label, options, value, onChange }: Props<T>) {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, name]) => (
        <label key={name}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          <span>{name}</span>
        </label>
      ))}
    </div>
  );
}

/** Many options in a list. */
export function Select<T>({ label, options, value, onChange }: Props<T>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex]?.[0] as T)}>
        {options.map(([option, name]) => (
          <option key={name} selected={option === value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
