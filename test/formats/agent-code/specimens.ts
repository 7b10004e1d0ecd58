export const specimens = [
  {
    path: "shop/agent.py",
    data: `from google.adk.agents import Agent
from google.adk.tools import AgentTool, FunctionTool, McpToolset
from .tools import check_user, find_order, issue_refund, load_more

tools = [find_order, FunctionTool(issue_refund, require_confirmation=True), AgentTool(agent=auditor), *load_more()]
if ADMIN:
    tools.append(McpToolset(connection_params=PARAMS, tool_filter=["read_page"]))
root_agent = Agent(
    name="support", model="gemini-2.5-flash", instruction="Help.", tools=tools, before_tool_callback=check_user
)
`,
  },
];
