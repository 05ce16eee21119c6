/** `src/offline/main.tsx` with all that it imports, as `plugins/offline-player.ts` bundles it. */
declare module "virtual:offline-player" {
  export const script: string;
  export const styles: string;
}
