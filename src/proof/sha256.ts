/** SHA-256, giving hex. Sealing uses Node's, which is quick, and verifying a second one, which runs in a browser too. */
export interface Sha256 {
  ofText(text: string): string;
  ofHex(hex: string): string;
}
