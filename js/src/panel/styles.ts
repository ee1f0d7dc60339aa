import colors from "./colors.css";
import drawers from "./drawers.css";
import panel from "./panel.css";
import proposal from "./proposal.css";
import remarks from "./remarks.css";
import sliders from "./sliders.css";

export const styles = panel + sliders + remarks + colors + drawers + proposal;
