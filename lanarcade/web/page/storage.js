// What the browser remembers. Where storage is blocked or full, the page works and forgets.

const PREFIX = "lanarcade.1.";

function shelf(area) {
  return {
    get(key) {
      try {
        return JSON.parse(window[area].getItem(PREFIX + key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[area].setItem(PREFIX + key, JSON.stringify(value));
      } catch {
        // Nothing is remembered.
      }
    },
  };
}

export const lasting = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
