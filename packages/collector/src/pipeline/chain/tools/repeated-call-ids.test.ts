import { expect, test } from 'vitest';
import { ask, reply, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const call = 'call_0';
const [FIND, PAY] = [ask([call, 'find', { id: 1 }]), ask([call, 'pay'])];
const TWICE = ask([call, 'find', { id: 1 }], [call, 'find', { id: 2 }]);
const answered = (request, ...results) => [request, ...results.map((result) => reply(call, result))];
const end = (built, input) => built.chat({ input, output: say('assistant', 'Done') });
const found = () => trace().chat({ output: FIND }).tool('find', { call, result: 'a' });

test.each([
  [
    'in turn',
    end(found().chat({ output: PAY }).tool('pay', { call, result: 'b' }), [
      ...answered(FIND, 'a'),
      ...answered(PAY, 'b'),
    ]),
    'find:a pay:b',
    'done done',
  ],
  [
    'in one reply',
    end(
      trace()
        .chat({ output: TWICE })
        .verdict('deny', 'find', { call, args: { id: 2 } })
        .tool('find', { call, args: { id: 1 }, result: 'a' }),
      answered(TWICE, 'a', 'Refused'),
    ),
    'find:a',
    'done blocked',
  ],
  [
    'in one reply, with no spans',
    end(trace().chat({ output: TWICE }), answered(TWICE, 'a', 'b')),
    'find:a find:b',
    'done done',
  ],
  [
    'in parallel replies',
    end(
      trace()
        .chat({ output: FIND })
        .chat({ output: PAY })
        .tool('find', { call, result: 'a' })
        .tool('pay', { call, result: 'b' }),
      answered(FIND, 'a'),
    ),
    'find:a pay:b',
    'done done',
  ],
  [
    'when the second never runs',
    end(found().chat({ output: PAY }), answered(FIND, 'a')),
    'find:a',
    'done never_reached',
  ],
])('tool calls that share an id %s stay apart', (_, built, tools, statuses) => {
  const turn = built.root().turn();
  expect(
    stepsOf(turn, 'tool')
      .map(({ name, result }) => `${name}:${result}`)
      .join(' '),
  ).toBe(tools);
  expect(
    stepsOf(turn, 'plan')
      .flatMap(({ items }) => items.map(({ status }) => status))
      .join(' '),
  ).toBe(statuses);
});
