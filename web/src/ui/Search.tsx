export function matches(query: string, ...texts: string[]): boolean {
  const whole = texts.join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(" ")
    .every((word) => whole.includes(word));
}

export function Search({
  label,
  query,
  onChange,
}: {
  label: string;
  query: string;
  onChange: (query: string) => void;
}) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={query}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}
