// Numbers in Simplified Chinese.
export const number = (value: number) => value.toLocaleString("zh");
