import type { VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { SharedPuzzle } from "../exchange/SharedPuzzle";
import { watchForPuzzles } from "../exchange/watch";
import { Home } from "../home/Home";
import { Learn } from "../learn/Learn";
import { Steps } from "../learn/Steps";
import { Play } from "../play/Play";
import { Drafts } from "../set/Drafts";
import { Setter } from "../set/Setter";
import { DeadEnd } from "../ui/DeadEnd";
import { Notices } from "../ui/Notices";
import { dialog } from "./dialogs";
import { reasonOf } from "./notices";
import { route } from "./route";

function screenFor(screen: string, detail: string): VNode {
  if (screen === "play" && detail) return <Play id={detail} />;
  if (screen === "set") return detail ? <Setter id={detail} /> : <Drafts />;
  if (screen === "learn") return <Learn />;
  if (screen === "steps") return <Steps packed={detail} />;
  if (screen === "puzzle") return <SharedPuzzle packed={detail} />;
  return <Home />;
}

function Screen({ screen, detail }: { screen: string; detail: string }) {
  const [error] = useErrorBoundary();
  useEffect(() => void scrollTo(0, 0), []);
  return error ? <DeadEnd title="Something went wrong" text={reasonOf(error)} /> : screenFor(screen, detail);
}

export function App() {
  const { screen, detail } = route.value;
  useEffect(watchForPuzzles, []);
  return (
    <>
      <Screen key={`${screen}/${detail}`} screen={screen} detail={detail} />
      {dialog.value}
      <Notices />
    </>
  );
}
