/**
 * The week and month grids, drawn by FullCalendar. It is given the user's wall-clock times and told that they are UTC,
 * so the browser's zone plays no part. It has no theme: the classes named here are styled in calendar.css.
 */

import { focus, h } from "../../core/dom.js";
import { now } from "../../core/session.js";
import { addDays, clockText, dateText, wallClock } from "../../core/time.js";
import { Calendar, dayGrid, interaction, timeGrid } from "../../vendor/fullcalendar/fullcalendar.js";
import { usualStart } from "./editor.js";
import { birthdayText } from "./events.js";

const HALF_HOUR = 1_800_000;
/** From about this time, an event is below the hours that a week shows at first. */
const EVENING = "17:00";

const wall = (date) => date.toISOString().slice(0, 16);
const dayIn = (date) => wall(date).slice(0, 10);
const classes = (...names) => names.filter(Boolean).join(" ");
const cellClass = ({ isToday, isOther }) => classes("cal-line", isToday && "cal-today", isOther && "cal-other");
const shortClock = (moment) => clockText(moment.slice(11)).replace(":00", "");

const LOOK = {
  viewClass: "cal-view",
  tableHeaderClass: "cal-head",
  dayHeaderClass: ({ isToday }) => classes("cal-line cal-day-name", isToday && "cal-today"),
  dayHeaderDividerClass: "cal-divider",
  dayRowClass: "cal-line",
  dayCellClass: cellClass,
  dayCellTopClass: "cal-top",
  dayCellTopInnerClass: "cal-number",
  dayCellBottomClass: "cal-bottom",
  dayLaneClass: cellClass,
  dayLaneInnerClass: "cal-lane",
  slotLaneClass: ({ isMinor }) => classes("cal-line", isMinor && "cal-minor"),
  slotHeaderClass: "cal-axis",
  slotHeaderDividerClass: "cal-axis-divider",
  allDayHeaderClass: "cal-axis",
  allDayDividerClass: "cal-divider",
  nowIndicatorLineClass: "cal-now",
  highlightClass: "cal-highlight",
  eventClass: ({ isDragging }) => classes("cal-event", isDragging && "cal-dragged"),
  eventInnerClass: "cal-text",
  listItemEventClass: "cal-timed",
  columnEventClass: ({ isShort }) => classes("cal-column", isShort && "cal-short"),
  columnEventAfterClass: ({ isEndResizable }) => isEndResizable && "cal-handle cal-handle-below",
  rowEventAfterClass: ({ isEndResizable }) => isEndResizable && "cal-handle cal-handle-beside",
  moreLinkClass: "cal-more",
};

function entries({ events, birthdays }) {
  const entry = (event) => ({
    id: event.id,
    title: event.title,
    start: wallClock(event.start),
    end: wallClock(event.end),
    allDay: event.all_day,
    className: classes(Date.parse(event.end) < now() && "cal-past"),
    extendedProps: { event },
  });
  const fixed = { allDay: true, editable: false, interactive: false, className: "cal-birthday" };
  return [...birthdays.map((one) => ({ title: birthdayText(one), start: one.day, ...fixed })), ...events.map(entry)];
}

function content({ event: { title, start, allDay, extendedProps } }) {
  if (!extendedProps.event) return { domNodes: [h("span.cal-title", title)] };
  const day = h("span.unseen", `, ${dateText(dayIn(start))}`);
  const time = allDay ? [] : [h("span.cal-time", shortClock(wall(start)))];
  return { domNodes: [h("span.cal-title", title), ...time, day] };
}

function timingOf({ start, end, allDay }) {
  if (!allDay) return { start: wall(start), end: end && wall(end) };
  return { start: dayIn(start), end: end && addDays(dayIn(end), -1), all_day: true };
}

/**
 * Draws into `element`. `on` has `add(timing)`, `open(event)`, `move(event, timing)` and `more(day)`.
 * The result has `show(span, day, period)`, `isDragging()` and `destroy()`.
 */
export function grid(element, on) {
  let dragging = false;
  let source = null;
  let held = null;
  let shown = null;

  /** The grid shows what is stored, so the event goes back unless the change is made and drawn first. */
  function moved({ event, revert }, timing) {
    const before = source;
    on.move(event.extendedProps.event, timing).finally(() => source === before && revert());
  }

  const calendar = new Calendar(element, {
    ...LOOK,
    plugins: [dayGrid, timeGrid, interaction],
    initialView: "timeGridWeek",
    timeZone: "UTC",
    now: () => wallClock(now()),
    firstDay: 1,
    height: "100%",
    headerToolbar: false,
    fixedWeekCount: false,
    nowIndicator: true,
    allDayText: "All day",
    scrollTime: "07:00",
    scrollTimeReset: false,
    slotMinHeight: 24,
    eventMinHeight: 24,
    eventShortHeight: 40,
    slotEventOverlap: false,
    editable: true,
    selectable: true,
    eventInteractive: true,
    views: {
      dayGridMonth: { dayMaxEvents: true },
      timeGridWeek: { dayHeaderContent: ({ date }) => dateText(dayIn(date), "short").split(" ").slice(0, 2).join(" ") },
    },
    slotHeaderContent: ({ date }) => shortClock(wall(date)),
    // The hours scroll, which a keyboard can do only from a focus inside them.
    dayLaneDidMount({ el, date }) {
      el.tabIndex = 0;
      el.addEventListener("keydown", (press) => {
        if (press.key !== "Enter" || press.target !== el) return;
        press.preventDefault();
        on.add({ start: usualStart(dayIn(date)) });
      });
    },
    eventContent: content,
    eventDidMount({ el, event }) {
      el.dataset.key = `event-${event.id}`;
      el.title = event.title;
      if (held === el.dataset.key && document.activeElement === document.body) focus(el);
    },
    eventClick: ({ event }) => event.extendedProps.event && on.open(event.extendedProps.event),
    moreLinkClick({ date }) {
      on.more(dayIn(date));
      return true; // or the library opens a list of its own
    },
    select(range) {
      calendar.unselect();
      const { start, end, all_day } = timingOf(range);
      const isClick = all_day ? start === end : range.end - range.start <= HALF_HOUR;
      on.add({ start, end: isClick ? null : end, all_day });
    },
    eventDragStart: () => (dragging = true),
    eventDragStop: () => (dragging = false),
    eventResizeStart: () => (dragging = true),
    eventResizeStop: () => (dragging = false),
    eventDrop: (drop) => moved(drop, { ...timingOf(drop.event), end: undefined }),
    eventResize: (resize) => moved(resize, timingOf(resize.event)),
  });
  calendar.render();

  function show(span, day, period) {
    held = element.contains(document.activeElement) ? document.activeElement.dataset.key : null;
    calendar.batchRendering(() => {
      calendar.changeView(span === "month" ? "dayGridMonth" : "timeGridWeek", day);
      source?.remove();
      source = calendar.addEventSource(entries(period));
    });
    const [earliest] = period.events.filter((one) => !one.all_day).map((one) => wallClock(one.start).slice(11)).sort();
    if (shown !== span + day && earliest >= EVENING) calendar.scrollToTime(earliest);
    shown = span + day;
  }
  return { show, isDragging: () => dragging, destroy: () => calendar.destroy() };
}
