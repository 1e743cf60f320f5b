/** Each sound is a few notes, in semitones above middle C. */
const TUNES: Partial<Record<string, number[]>> = {
  Generating: [0, 4],
  Win: [0, 4, 7, 12, 16],
  Error: [-8, -11],
  Tick: [31],
  Value: [12],
  Mark: [19],
  Menu: [7],
  Symbol: [12, 16, 19],
  Unit: [12, 19],
  HintFound: [9, 14],
  HintNone: [2, -3],
};
const BEAT = 0.08;

let audio: AudioContext | undefined;

export function playSound(name: string): void {
  audio ??= new AudioContext();
  for (const [place, note] of (TUNES[name] ?? []).entries()) {
    const start = audio.currentTime + place * BEAT;
    const [tone, volume] = [new OscillatorNode(audio, { frequency: 261.63 * 2 ** (note / 12) }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 2 * BEAT);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * BEAT);
  }
}
