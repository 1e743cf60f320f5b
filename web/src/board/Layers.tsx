import { useLayoutEffect, useRef } from "preact/hooks";

/** A scene's layers of SVG. There is one for each square, so they are compared here and not as components. */
export function Layers({ layers }: { layers: string[] }) {
  const group = useRef<SVGGElement>(null);
  const shown = useRef<string[]>([]);
  useLayoutEffect(() => {
    const parent = group.current as SVGGElement;
    const elements = [...parent.children];
    layers.forEach((layer, place) => {
      const element = elements[place] ?? parent.appendChild(parent.cloneNode() as SVGGElement);
      if (layer !== shown.current[place]) element.innerHTML = layer;
    });
    for (const element of elements.slice(layers.length)) element.remove();
    shown.current = layers;
  }, [layers]);
  return <g ref={group} />;
}
