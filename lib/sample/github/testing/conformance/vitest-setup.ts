import { afterAll, afterEach } from "vitest";
import { watchStandIns } from "./watch";

const watch = watchStandIns();

afterEach(watch.check);

afterAll(() => {
  watch.stop();
  return watch.check();
});
