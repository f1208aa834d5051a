import type { ReactNode } from 'react';
import { encode } from 'uqr';

const pixelsInModule = 5;

/** Dark on light in either theme, since not every camera reads the reverse. */
export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { size, data } = encode(text, { border: 4 });
  const modules = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      style={{ width: size * pixelsInModule, height: size * pixelsInModule }}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="white" />
      <path d={modules.join('')} fill="black" />
    </svg>
  );
}
