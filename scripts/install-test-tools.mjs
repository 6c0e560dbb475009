import { installChromiumFromDebian } from "./browser.mjs";
import { installBubblewrap } from "./system-packages.mjs";

installBubblewrap();
installChromiumFromDebian();
