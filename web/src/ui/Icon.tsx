const PATHS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  erase: "M9 5h11v14H9l-6-7zM11.5 9.5l5 5M16.5 9.5l-5 5",
  hint: "M9.5 20.5h5M9 17v-1.5c0-1.5-3-2.7-3-6.5a6 6 0 0112 0c0 3.8-3 5-3 6.5V17z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  pause: "M9 5v14M15 5v14",
  play: "M8 5l11 7-11 7z",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1M4.5 12h1M11.5 12h1M18.5 12h1",
  rules: "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5v13",
  share: "M12 15V4M8 8l4-4 4 4M5 13v6h14v-6",
  open: "M3.5 18.5v-13h6l2 2.5h9v10.5z",
  options: "M4 8h8M16 8h4M4 16h4M12 16h8M14 6a2 2 0 100 4 2 2 0 000-4zM10 14a2 2 0 100 4 2 2 0 000-4z",
  plus: "M12 5v14M5 12h14",
  bin: "M5 7h14M10 7V4.5h4V7M7 7l1 12.5h8L17 7",
  chart: "M6 19v-6M12 19V5M18 19v-9",
  warning: "M12 4l9 16H3zM12 10v4.5M12 17v.3",
  many: "M4 9h11v11H4zM9 9V4h11v11h-5",
  several: "M4 4h7v7H4zM13 13h7v7h-7zM16.5 4.5v6M13.5 7.5h6",
  again: "M19.5 12a7.5 7.5 0 11-2.6-5.7M18 3v4h-4",
  zoom: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20M8 10.5h5M10.5 8v5",
  wait: "M12 4a8 8 0 108 8",
  digit: "M4 4h16v16H4zM9.5 8.5h5L11 16",
  corner: "M4 4h16v16H4zM8 7.5v2M16 7.5v2M8 14.5v2",
  centre: "M4 4h16v16H4zM9 11v2M12 11v2M15 11v2",
  colour: "M4 4h16v16H4zM4 20L20 4M12 20l8-8M4 12l8-8",
  pen: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
  layer: "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
  region: "M4 4h16v16H4zM4 13h6V9h5V4M10 13h4v7",
  fog: "M7 18a4 4 0 01-.5-8 5.5 5.5 0 0110.7-.5A4.3 4.3 0 0117 18z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
