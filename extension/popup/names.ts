/** What the popup calls each image. Pastes and captures share a name, so those get their place too. */
export function namesOf(images: { name: string }[]): string[] {
  return images.map(({ name }, index) =>
    images.filter((other) => other.name === name).length > 1 ? `${name} (${index + 1})` : name,
  );
}

/** The engine counts a question's images from `media_001`. A tile's id goes on after the number. */
export const placeOf = (mediaId: string): number => parseInt(mediaId.replace(/^\D+/, "")) - 1;
