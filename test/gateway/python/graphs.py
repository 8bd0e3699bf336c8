"""Cases for LangGraph's prebuilt agent and LangChain's structured output."""

import datetime
import warnings

from langchain_core.tools import StructuredTool, tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent
from langgraph.types import Command, interrupt
from shop import Shop, Status

warnings.simplefilter("ignore")


def model_of(api):
    return ChatOpenAI(model="gpt-4o-mini", use_responses_api=api == "responses", stream_usage=True)


def agent_of(api, tools, **options):
    return create_react_agent(model_of(api), tools, prompt="You help customers.", checkpointer=InMemorySaver(), **options)


def in_thread(name):
    return {"configurable": {"thread_id": name}}


def ask(agent, text, thread="only"):
    return agent.invoke({"messages": [("user", text)]}, in_thread(thread))


async def threads(api, says, streams):
    """`says` holds pairs of a thread and its next words."""
    shop = Shop()
    agent, answers = agent_of(api, shop.tools), []
    for thread, text in says:
        if streams:
            pieces = agent.astream({"messages": [("user", text)]}, in_thread(thread), stream_mode="messages")
            answers.append("".join([piece.text async for piece, at in pieces if at["langgraph_node"] == "agent"]))
        else:
            answers.append(ask(agent, text, thread)["messages"][-1].text)
    return {"answers": answers, "ran": sorted(shop.ran)}


async def structured(api, method):
    return model_of(api).with_structured_output(Status, method=method).invoke("As JSON").model_dump()


async def printed(api):
    @tool
    def lookup_order(order: str) -> dict:
        """A date is no JSON, so LangChain prints this result."""
        return {"order": order, "sent": datetime.date(2027, 1, 2), "phone": "13800138000"}

    return ask(agent_of(api, [lookup_order]), "Where is order A1?")["messages"][-1].text


async def interrupted(api):
    shop = Shop()

    @tool
    def refund(order: str, amount: int) -> str:
        """Pays an order back, once the customer confirms it."""
        return shop.refund(order, amount) if interrupt("Sure?") else "Cancelled"

    agent = agent_of(api, [refund])
    [question] = ask(agent, "Refund 60 on order C3")["__interrupt__"]
    answer = agent.invoke(Command(resume=True), in_thread("only"))["messages"][-1].text
    return {"question": question.value, "answer": answer, "ran": shop.ran}


async def direct(api, says):
    shop = Shop()
    agent = agent_of(api, [StructuredTool.from_function(shop.lookup_order, return_direct=True), shop.refund])
    return [ask(agent, text)["messages"][-1].text for text in says]
