"use client";

import { CircleUser, Keyboard, LogOut } from "lucide-react";
import { useTheme } from "next-themes";
import { startTransition, type ReactNode } from "react";
import { signOut } from "@/app/actions";
import { removeDraftsOf } from "@/components/data/draft-store";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuRadioGroup, MenuRadioItem, MenuSeparator } from "@/components/ui/menu";
import { THEMES } from "./themes";
import { useViewer } from "./viewer";

export function AccountMenu({ onShowHelp }: { onShowHelp(): void }): ReactNode {
  const { userId, name } = useViewer();
  const { theme, setTheme } = useTheme();
  function leave(): void {
    removeDraftsOf(userId);
    startTransition(signOut);
  }
  const trigger = (
    <Button variant="ghost" aria-label={`Account: ${name}`} className="justify-start gap-2 px-2 [&>svg]:size-4">
      <CircleUser aria-hidden />
      <span className="truncate max-lg:hidden">{name}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuLabel>Theme</MenuLabel>
      <MenuRadioGroup value={theme} onValueChange={setTheme}>
        {THEMES.map(({ value, label, icon: Icon }) => (
          <MenuRadioItem key={value} value={value}>
            <Icon aria-hidden />
            {label}
          </MenuRadioItem>
        ))}
      </MenuRadioGroup>
      <MenuSeparator />
      <MenuItem icon={Keyboard} hint={<ShortcutKeys id="help" />} onSelect={onShowHelp}>
        Keyboard shortcuts
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={leave}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
