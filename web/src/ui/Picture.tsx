import { useEffect, useRef, useState } from "preact/hooks";
import { isDark } from "../shell/theme";

type Draw = (isDark: boolean) => Promise<string> | string | undefined;

/** A small picture of a board, drawn when it comes into view. Give it a `key` if what it shows can change. */
export function Picture({ draw }: { draw: Draw }) {
  const frame = useRef<HTMLSpanElement>(null);
  const [svg, setSvg] = useState<string>();
  const dark = isDark.value;
  useEffect(() => {
    const show = async (entries: IntersectionObserverEntry[]) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      // What is wrong with a puzzle is said when it is opened.
      setSvg(await Promise.resolve(draw(dark)).catch(() => undefined));
    };
    const observer = new IntersectionObserver(show, { rootMargin: "300px" });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [dark]);
  return (
    <span class="picture" ref={frame}>
      {svg && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="" />}
    </span>
  );
}
