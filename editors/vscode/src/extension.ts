// Starts `mass lsp` for MASS files. The highlighting needs no code: see package.json.

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("mass.restartServer", restart),
    workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      if (change.affectsConfiguration("mass.path")) {
        await restart();
      }
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.stop();
  }
}

async function restart(): Promise<void> {
  await deactivate();
  await start();
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration("mass").get("path", "mass");
  const documentSelector = [
    { language: "mass", scheme: "file" },
    { language: "mass", scheme: "untitled" },
  ];
  client = new LanguageClient("mass", "MASS", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    // The client has shown the cause already, but it does not know the remedy.
    void window.showErrorMessage(
      `"${command} lsp" did not start. Install MASS, or give its path in the setting mass.path.`,
    );
  }
}
