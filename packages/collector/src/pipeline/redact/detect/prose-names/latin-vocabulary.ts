import { anyOf } from '../finding.ts';

const setOf = (...lines: string[]): ReadonlySet<string> => new Set(lines.join(' ').split(' '));

/** With a capital, after a name, these make it the name of a place, a firm or a thing. */
export const THING_TITLES = setOf(
  'airport airlines airways intl international intercontinental terminal station avenue ave blvd boulevard highway',
  'hotel inn resort university college institute museum hospital clinic stadium arena theatre theater county province',
  'district inc llc ltd corp corporation gmbh plc holdings algorithm theorem sonnet opus haiku api sdk cli',
  'street st road rd drive way square plaza bridge beach bay island islands river valley falls springs heights city',
  'center centre mall market tower building library school academy church garden gardens national memorial regional',
  'company co group bank capital partners foundation fund trust motors labs studio studios store shop cafe restaurant',
  'award prize cup act edition collection series pro plus mini ultra lite air lounge club express',
  'agent assistant bot model code cloud server engine framework sans serif mono salad sauce soup tea masala',
);

/** These need no capital, unless the sentence goes on to say what the person has there: "airport pickup". */
export const THING_AFTER =
  / (?:airport|terminal|station|university|museum|stadium|algorithm|theorem)\b(?! (?:pick|transfer|shuttle|drop))|, (?:Inc|LLC|Ltd)\b/y;

/** Before a name, these do the same. */
export const THING_PREFIXES = setOf(
  'san santa santo sao saint st fort ft port lake mount mt cape new los las north south east west upper lower',
  'hotel cafe rue via avenue calle hurricane apache amazon google microsoft azure adobe nike adidas air',
  'toyota nissan hyundai kia audi volvo samsung huawei xiaomi lenovo baidu tongyi ikea',
);

/** The lists hold these as names, but in a trace they are nearly always a date, a greeting, a language or a tool. */
export const NOT_NAMES = setOf(
  'january february march september october november december monday tuesday wednesday thursday friday saturday sunday',
  'english french german spanish chinese japanese korean american european asian african indian italian british irish',
  'latin unicode ok okay hi hey hello dear thanks please yes no my an in on so to do be he me we us it is as at or if',
  'the and but for you your her his our are can has had was not all any one two see let get set use may mr mrs ms miss dr',
  'visa mastercard amex paypal linux java python docker redis kafka django gemini llama mistral qwen kimi openai github',
);

/** People are called these too, so only alone are they taken for the product or the month. */
export const NOT_ALONE = setOf(
  'claude alexa siri cortana jenkins travis cassandra hugo ada pascal ruby perl jasmine mercedes tesla chanel stella',
  'april june august jan jun mar max min luna nova aurora athena phoenix bert elmo sierra maven jira aria',
  'christian roman jordan norton dell lincoln hilton hyatt wendy macy marshall emmet monaco joi',
);

/** Words of the dictionary that, with a capital, are nearly always given names. */
export const NAMES_FIRST = setOf(
  'jack bob mike tom harry frank victor nick ken terry sally molly holly heather carol',
  'peter john josh matt ted jay joey jimmy tony',
);

/** Words that are given names about as often as not. */
export const NAMES_OFTEN = setOf(
  'will bill mark grant rose grace hope faith joy dawn chase hunter summer autumn miles',
);

/** Firms, brands and models that bear a person's name. */
export const BRANDS: ReadonlySet<string> = new Set(
  [
    'morgan stanley,goldman sachs,merrill lynch,charles schwab,wells fargo,jp morgan,j p morgan',
    'fannie mae,freddie mac,sallie mae,dow jones,ernst young,john hancock,franklin templeton,julius baer,booz allen',
    'calvin klein,ralph lauren,tommy hilfiger,michael kors,hugo boss,louis vuitton,christian dior,giorgio armani,marc jacobs',
    'kate spade,tory burch,tom ford,jimmy choo,steve madden,eddie bauer,levi strauss',
    'stella mccartney,alexander mcqueen,yves saint laurent,estee lauder,elizabeth arden,bobbi brown,jo malone,mary kay',
    'charlotte tilbury,ray ban,warby parker,helly hansen,fred perry,cole haan,doc martens,patek philippe,li ning',
    'john deere,harley davidson,aston martin,alfa romeo,mercedes benz,rolls royce,lockheed martin,eli lilly',
    'hewlett packard,sherwin williams,kimberly clark,philip morris,walt disney,herman miller,neiman marcus',
    'jack daniel,jack daniels,johnnie walker,jim beam,stella artois,tim hortons,papa john,papa johns',
    'trader joe,betty crocker,earl grey,bloody mary,ritz carlton,johns hopkins,carnegie mellon',
    'monte carlo,charles de gaulle,ben gurion,ho chi minh,hong kong,tai chi,feng shui,kung fu,kung pao',
  ]
    .join(',')
    .split(','),
);

/** Surnames in pinyin and in the older spellings of Hong Kong, Taiwan and Korea. */
export const ASIAN_SURNAMES = setOf(
  'wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang han feng',
  'deng cao peng zeng xiao tian dong yuan pan yu jiang cai jia ding wei xue ye yan du dai xia zhong ren fan fang shi yao',
  'tan liao zou xiong jin lu hao kong bai cui kang mao qiu qin gu hou shao meng long wan duan lei qian yin yi chang qiao',
  'lai gong wen su cheng shen lv fu ouyang zhuge chan wong leung cheung lau lam ng ho chow tsang tsai hsu hsieh chiu kuo',
  'lee lim goh ong teo kim park choi jung cho yoon jang shin kwon hwang',
);

const SYLLABLE =
  '(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:[iu]?ang|i?ong|[ei]ng|[iu]?an|[eiu]n|i?ao|u?ai|[eu]i|[oi]u|[iu][ae]|uo|[aeiou])';
export const PINYIN_GIVEN = new RegExp(`^${SYLLABLE}(?:-?${SYLLABLE})?$`);

/** Words that people stand after. */
export const PERSON_BEFORE = new RegExp(
  `\\b${anyOf(
    /hi|hello|hey|dear|thanks|thank you|sorry|regards|sincerely|cheers|welcome(?: back)?|morning|afternoon|evening/,
    /i am|i['’]m|name is|named|called|ask|asked|tell|told|contact|call|email|cc|ping|meet|met|invite|remind|notify/,
    /(?:spoke|speak|speaking|talk|talked|meeting|chat|travell?ing) (?:to|with)|assign(?:ed)? (?:it |this )?to|belongs to/,
    /(?:approved|signed|written|reviewed|reported|booked|ordered|sent|submitted|requested) by/,
    /wife|husband|partner|spouse|son|daughter|mother|father|mom|mum|dad|sister|brother|friend|colleague|boss|manager/,
    /customer|client|patient|passenger|guest|driver|doctor|nurse|teacher|student|employee|tenant|author|ceo|president/,
  )}(?: is)?[,:]? \\**$`,
  'i',
);

/** What people do, have, or are listed with. */
export const PERSON_AFTER = new RegExp(
  anyOf(
    /,? (?:said|says|asked|told|wrote|replied|called|phoned|emailed|complained|lives|works at|wants|who|was born|and I|Jr|Sr)\b/,
    /['’]s (?:e-?mail|phone|address|account|order|booking|reservation|flight|ticket|card|passport|birthday|wife|husband)/,
    /[ ,(<]{1,3}(?:[\w.+-]{1,40}@\w|\+\d|born\b|DOB\b|aged? \d)/,
  ),
  'y',
);

/** A label or a phrase that names a thing, or the agent itself. */
export const THING_BEFORE =
  /(?:\b(?:brand|company|city|product|model|tool|hotel|airport|merchant|origin|destination|font)(?:[ _]?name)?\W{0,3}[:=]\W{0,4}|\b(?:St|Ft|Mt)\. |\b(?:you are|your name is) \W{0,2})$/i;

/** Words that places stand after. */
export const PLACE_BEFORE = /\b(?:in|at|near|via|(?:fly|flying|flights?|trip|moved?|going) (?:to|from)) $/i;
