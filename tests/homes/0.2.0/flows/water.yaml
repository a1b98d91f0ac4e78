flows:
  water:
    description: water the plants
    triggers: [water the plants]
    slots:
      room: {type: choice, options: [kitchen, hall], prompt: "Which room?"}
      cans: {type: number, prompt: "How many cans?"}
    process:
      - {step: where, type: collect, slot: room}
      - {step: amount, type: collect, slot: cans}
      - {step: note, type: action, call: add_task, args: {title: "{cans} cans for the {room}"}}
