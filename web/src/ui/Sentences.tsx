export function Sentences({ all }: { all: string[] }) {
  return (
    <div class="sentences">
      {all.filter(Boolean).map((text, place) => (
        <p key={place}>{text}</p>
      ))}
    </div>
  );
}
