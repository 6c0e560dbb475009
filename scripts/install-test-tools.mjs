import { installChromiumFromDebian } from "./browser.mjs";
import { installBubblewrap } from "./system-packages.mjs";
import { installTestPrograms } from "./test-programs.mjs";

installBubblewrap();
installChromiumFromDebian();
installTestPrograms();
