"""A tool loop for each API, as people write it. Each runs on a synchronous or an asynchronous client."""

import inspect
import json

import anthropic
from shop import SCHEMAS

FUNCTIONS = [{"name": name, "parameters": parameters, "strict": True} for name, parameters in SCHEMAS.items()]


async def done(value):
    return await value if inspect.isawaitable(value) else value


async def items(stream):
    return [item async for item in stream] if hasattr(stream, "__aiter__") else list(stream)


async def final(manager, getter):
    if hasattr(manager, "__aenter__"):
        async with manager as stream:
            return await getattr(stream, getter)()
    with manager as stream:
        return getattr(stream, getter)()


def gather_chunks(chunks):
    text, calls = "", {}
    for delta in (choice.delta for chunk in chunks for choice in chunk.choices):
        text += delta.content or ""
        for part in delta.tool_calls or []:
            first = {"id": part.id, "type": "function", "function": {"name": part.function.name, "arguments": ""}}
            calls.setdefault(part.index, first)["function"]["arguments"] += part.function.arguments
    return {"role": "assistant", "content": text, **({"tool_calls": list(calls.values())} if calls else {})}


async def chat(client, way, shop, history, text):
    api = client.chat.completions
    tools = [{"type": "function", "function": function} for function in FUNCTIONS]
    body = {"model": "gpt-4o-mini", "messages": history, "tools": tools}
    usage = {"stream_options": {"include_usage": True}}
    history.append({"role": "user", "content": text})
    while True:
        if way == "events":
            reply = gather_chunks(await items(await done(api.create(**body, **usage, stream=True))))
        elif way == "stream":
            reply = (await final(api.stream(**body, **usage), "get_final_completion")).choices[0].message.model_dump()
        else:
            reply = (await done(getattr(api, way)(**body))).choices[0].message.model_dump()
        history.append(reply)
        if not reply.get("tool_calls"):
            return reply["content"]
        for call in reply["tool_calls"]:
            result = shop.run(call["function"]["name"], json.loads(call["function"]["arguments"]))
            history.append({"role": "tool", "tool_call_id": call["id"], "content": result})


async def responses(client, way, shop, history, text):
    api = client.responses
    body = {"model": "gpt-4o-mini", "tools": [{"type": "function", **function} for function in FUNCTIONS]}
    news = [{"role": "user", "content": text}]
    while True:
        if way == "stored":
            follows = {"previous_response_id": history[-1]} if history else {}
            reply = await done(api.create(**body, **follows, input=news))
        elif way == "events":
            reply = (await items(await done(api.create(**body, input=history + news, stream=True))))[-1].response
        elif way == "stream":
            reply = await final(api.stream(**body, input=history + news), "get_final_response")
        else:
            reply = await done(getattr(api, way)(**body, input=history + news))
        history += [reply.id] if way == "stored" else news + reply.output
        calls = [item for item in reply.output if item.type == "function_call"]
        if not calls:
            return reply.output_text
        outputs = {call.call_id: shop.run(call.name, json.loads(call.arguments)) for call in calls}
        news = [{"type": "function_call_output", "call_id": id, "output": output} for id, output in outputs.items()]


def words_of(message):
    return "".join(block.text for block in message.content if block.type == "text")


async def messages(client, way, shop, history, text):
    tools = [{"name": name, "input_schema": schema} for name, schema in SCHEMAS.items()]
    body = {"model": "claude-haiku-4-5", "max_tokens": 2048, "messages": history, "tools": tools}
    history.append({"role": "user", "content": text})
    while True:
        if way == "stream":
            reply = await final(client.messages.stream(**body), "get_final_message")
        else:
            reply = await done(client.messages.create(**body))
        history.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason != "tool_use":
            return words_of(reply)
        outputs = {block.id: shop.run(block.name, block.input) for block in reply.content if block.type == "tool_use"}
        results = [{"type": "tool_result", "tool_use_id": id, "content": output} for id, output in outputs.items()]
        history.append({"role": "user", "content": results})


async def runner(client, way, shop, history, text):
    """Anthropic's tool runner. Only the words of each turn are kept for the next."""
    history.append({"role": "user", "content": text})
    tools = [anthropic.beta_tool(tool) for tool in shop.tools]
    body = {"model": "claude-haiku-4-5", "max_tokens": 2048, "messages": history, "tools": tools}
    reply = client.beta.messages.tool_runner(**body, stream=way == "stream").until_done()
    history.append({"role": "assistant", "content": words_of(reply)})
    return words_of(reply)
