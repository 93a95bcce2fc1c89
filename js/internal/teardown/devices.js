// What well-known part numbers and footprints stand for.

/** @type {[RegExp, string][]} The first that matches wins. They see a name with spaces for its underscores. */
const DEVICES = [
  [/xiao|pro.?micro|nice.?nano|teensy|arduino|pi.?pico|wroom|wrover/i, 'Microcontroller module'],
  [
    /^(rp2[03]\d0|stm(8|32)|at(mega|tiny|sam)|samd|ch32|gd32|esp32|esp8266|nrf5\d|pic\d\d|msp430|cy7c68)/i,
    'Microcontroller',
  ],
  [/^(ice40|lfe5|xc[367][saz])/i, 'FPGA'],
  [/^(ft23\d|cp210\d|ch340)/i, 'USB serial bridge'],
  [/^(w25q|at25[sd]f|gd25q|mx25[lr])/i, 'Flash memory'],
  [/^(ams1117|lm1117|ap2112|xc620\d|mcp170\d)/i, 'Voltage regulator'],
  [/^(tpd\de|usblc6|srv05|prtr5v)/i, 'ESD protection'],
  [/^(adns|pmw|paw).?\d{4}$/i, 'Optical sensor'],
  [/\boled\b|ssd130\d|sh110[67]/i, 'OLED display'],
  [/\b(lcd|tft)\b|nice.?view|gc9a01|st77\d\d|ili9\d{3}/i, 'Display'],
  [/\b(sk6812|ws281\d)/i, 'RGB LED'],
  [/^(p?ec1[12])[a-z\d]/i, 'Rotary encoder'],
  [/^(mx1a|cpg1[35])/i, 'Key switch'],
  [/^(d2(f|fc|mv|hw)|d3v|ss.?5gl)\b/i, 'Microswitch'],
  [/\b(\d\dbyg?h|17hs|23hs|28byj|nema.?\d\d)/i, 'Stepper motor'],
  [/\b(sg9\d|mg9\d+[a-z]?|s[tc]s\d{4}|x[lcmh].?(320|330|430|540)|dynamixel)\b/i, 'Servo'],
  [/\b(cr20\d\d|cr12\d\d|cr16\d\d)\b/i, 'Coin cell'],
  [/^(mr|f)?6?\d{2,3}.?(zz|2rs)\b/i, 'Ball bearing'],
  [/\b(iso.?(4762|7380|10642|7045|4017)|din.?(912|933|7991|7985)|[bfs]hcs)\b|^m\d(\.\d)? ?[x×] ?\d+$/i, 'Screw'],
  [/\b(iso.?4032|din.?(934|985))\b/i, 'Nut'],
  [/\b(iso.?7089|din.?125)\b/i, 'Washer'],
];

/** @type {[RegExp, string][]} */
const CONNECTORS = [
  [/\b(usb.?c|type.?c)\b/i, 'USB-C connector'],
  [/\b(trrs|pj.?3\d\d)|audio.?jack|jack 3\.5/i, 'Audio jack'],
  [/\bjst\b/i, 'JST connector'],
  [/\bxt[369]0/i, 'Power connector'],
  [/micro.?sd/i, 'Memory card slot'],
  [/\bidc\b/i, 'Ribbon connector'],
  [/terminal.?block/i, 'Terminal block'],
];

/** @type {(table: [RegExp, string][]) => (...names: string[]) => string | undefined} */
const lookUp =
  (table) =>
  (...names) =>
    table.find(([pattern]) => names.some((name) => pattern.test(name.replaceAll('_', ' '))))?.[1];

export const deviceNamed = lookUp(DEVICES);
export const connectorNamed = lookUp(CONNECTORS);
