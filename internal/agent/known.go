package agent

// Variable names the agent that runs a command, as --as does.
const Variable = "GRIPPY_AS"
