"""Cases for the `openai` and `anthropic` clients. A way is named like `chat stream async`."""

import functools
import os

import anthropic
import loops
import openai
from shop import Shop, Status

CLIENTS = {
    "chat": [openai.OpenAI, openai.AsyncOpenAI],
    "responses": [openai.OpenAI, openai.AsyncOpenAI],
    "messages": [anthropic.Anthropic, anthropic.AsyncAnthropic],
    "runner": [anthropic.Anthropic],
}


@functools.cache
def client_of(kind, _address):
    """Making one reads every root certificate."""
    return kind()


async def converse(way, says, results=None, **options):
    api, method, *is_async = way.split()
    client = client_of(CLIENTS[api][len(is_async)], os.environ["OPENAI_BASE_URL"]).with_options(**options)
    shop, history, answers = Shop(results), [], []
    for text in says:
        try:
            answers.append(await getattr(loops, api)(client, method, shop, history, text))
        except (openai.APIStatusError, anthropic.APIStatusError) as error:
            answers.append({
                "raised": type(error).__name__,
                "message": error.body.get("error", error.body)["message"],
                "retries": int(error.request.headers["x-stainless-retry-count"]),
                "retryAfter": error.response.headers.get("retry-after"),
            })
    return {"answers": answers, "ran": shop.ran}


async def parse(api, text):
    said = [{"role": "user", "content": text}]
    if api == "chat":
        completion = openai.OpenAI().chat.completions.parse(model="gpt-4o-mini", messages=said, response_format=Status)
        parsed = completion.choices[0].message.parsed
    elif api == "responses":
        parsed = openai.OpenAI().responses.parse(model="gpt-4o-mini", input=said, text_format=Status).output_parsed
    else:
        body = {"model": "claude-haiku-4-5", "max_tokens": 2048, "messages": said}
        parsed = anthropic.Anthropic().messages.parse(**body, output_format=Status).parsed_output
    return parsed.model_dump()


async def embed(texts):
    return [each.embedding for each in openai.OpenAI().embeddings.create(model="text-embedding-3-small", input=texts).data]
