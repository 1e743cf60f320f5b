import { useEffect, useState } from "preact/hooks";
import { focusBoard } from "../board/Grid";
import type { Field } from "../core/types";
import { capitalised, sentence } from "../shell/notices";
import { Select } from "../ui/Choice";
import { Refusal, Words } from "../ui/Words";

interface Props {
  field: Field;
  value: string;
  /** Gives the reason if the text is refused. */
  onChange: (text: string) => string | undefined;
}

/** One setting of a clue. What is typed stays in it, though the draft may refuse it or write it another way. */
export function Setting({ field, value, onChange }: Props) {
  const [typed, setTyped] = useState<{ text: string; refusal: string | undefined }>();
  const [hasFocus, setFocus] = useState(false);
  useEffect(() => void (hasFocus || setTyped(undefined)), [value]);
  const change = (text: string) => setTyped({ text, refusal: onChange(text) });
  const label = capitalised(field.name);
  const usual = field.choices.length > 0 ? "The usual is" : "If left empty:";
  return (
    <div class="setting">
      {field.choices.length > 0 ? (
        <Select
          label={label}
          options={[["", "Usual"], ...field.choices.map((choice): [string, string] => [choice, choice])]}
          value={value}
          onChange={change}
        />
      ) : (
        <label class="field">
          <span>{label}</span>
          <input
            value={typed?.text ?? value}
            aria-invalid={!!typed?.refusal}
            inputMode={field.is_numeric && !field.example.includes(" ") ? "numeric" : undefined}
            onInput={({ currentTarget }) => change(currentTarget.value)}
            onKeyDown={({ key }) => ["Enter", "Escape"].includes(key) && focusBoard()}
            onFocus={() => setFocus(true)}
            onBlur={() => setFocus(false)}
          />
        </label>
      )}
      <small>
        <Words text={sentence(field.meaning.replace(/ \(([^()]*)\)$/, `. ${usual} $1`))} />
      </small>
      <Refusal text={typed?.refusal} />
    </div>
  );
}
