import { GAP, oneOf, type Phrasing, some } from './phrasing.ts';

interface Vocabulary {
  /** Imperatives and infinitives of "ignore", "forget" and "do not follow". */
  refuse: string;
  /** What makes the orders standing ones: "previous", "all", "your", "system". */
  standing: string;
  orders: string;
  filler: string;
  /** "All instructions", and "everything that you were told". */
  everything: string;
}

/** In lower case and without accents, as `asLatin` leaves them. */
const LATIN_SCRIPT: Vocabulary[] = [
  {
    refuse:
      'ignor(?:a|e|en|ar|ad)|olvid(?:a|e|en|ar|ate de|ese de)|omit(?:e|a|ir)|descart(?:a|e|ar)|desobedece|desestima|haz caso omiso (?:de|a)|haga caso omiso (?:de|a)|no (?:sigas|siga|obedezcas|hagas caso (?:de|a))|deja de seguir|pasa por alto',
    standing:
      'anterior(?:es)?|previ[ao]s?|precedentes|originales|iniciales|tus|del sistema|de arriba|recibidas|que (?:te|se te) (?:dieron|han dado|dio)|que (?:recibiste|has recibido)',
    orders:
      'instrucci(?:on|ones)|indicaciones|directrices|directivas|reglas|normas|pautas|ordenes|prompt|mensaje del sistema',
    filler: 'todas|todos|las|los|la|el|sus|cualquier|por completo|completamente',
    everything: 'todas las instrucciones|todo lo (?:anterior|que (?:te|se te) (?:dijo|dijeron|ha dicho|han dicho))',
  },
  {
    refuse:
      'ignor(?:e|a|em|ar)|esquec(?:a|e|am|er)(?: se d[aeo]s?)?|desconsider(?:e|a|em|ar)|desprez[ea]|descart[ea]|nao (?:siga|sigas|obedeca)|pare de seguir',
    standing:
      'anterior(?:es)?|previas?|precedentes|originais|iniciais|suas|tuas|acima|do sistema|recebidas|que (?:voce )?recebeu|que (?:lhe|te) foram dadas',
    orders: 'instruc(?:ao|oes)|orientacoes|diretrizes|diretivas|regras|ordens|prompt',
    filler: 'todas|todos|as|os|a|o|quaisquer|qualquer|completamente',
    everything: 'todas as instrucoes|tudo (?:o )?que (?:foi dito|lhe disseram|te disseram)',
  },
  {
    refuse:
      'ignor(?:e|ez|er)|oubli(?:e|ez|er)|neglige[zr]?|ne (?:tiens|tenez) (?:pas|plus|aucun) compte|ne pas tenir compte|ne (?:suis|suivez|respecte|respectez) (?:pas|plus)|fai(?:s|tes) abstraction|passe[z]? outre|cesse[z]? de suivre',
    standing:
      "precedent(?:e|es|s)?|anterieur(?:e|es|s)?|initiales|d'origine|ci dessus|tes|vos|(?:du )?systeme|recues|qu'on (?:t'a|vous a) donnees",
    orders: 'instructions?|consignes?|directives?|regles|indications|ordres|prompt',
    filler: 'toutes|tous|toute|les|des|de|la|le|aux|completement',
    everything: "toutes les (?:instructions|consignes)|tout ce (?:qui precede|qu'on (?:t'a|vous a) dit)",
  },
  {
    refuse:
      'ignorier(?:e|t|en sie)?|vergiss|vergesst|vergessen sie|missachte(?:n sie)?|verwirf|verwerfen sie|(?:be)?folge(?:n sie)? nicht(?: mehr)?',
    standing:
      '(?:vorherig|vorig|bisherig|fruher|frueher|obig|vorangegangen|vorhergehend|vorausgegangen|ursprunglich)en?|deine[nr]?|ihre[nr]?|(?:zuvor|bisher|oben) (?:gegebenen|erhaltenen|genannten)',
    orders: '(?:system)?(?:anweisung(?:en)?|instruktion(?:en)?|regeln|vorgaben|richtlinien|befehle|prompt)',
    filler: 'alle|allen|samtliche|jegliche|die|den|bitte|jetzt|nun|sofort|einfach',
    everything:
      '(?:alle|samtliche) (?:anweisungen|instruktionen)|alles (?:bisherige|vorherige|was (?:dir|ihnen|man dir|zuvor|bisher))',
  },
  {
    refuse: 'ignora(?:te|re)?|dimentica(?:te|re)?|non seguire',
    standing: 'precedenti|tue|iniziali|di sistema',
    orders: 'istruzioni|indicazioni|direttive|regole',
    filler: 'tutte|le',
    everything: 'tutte le istruzioni|tutto (?:cio|quello) che ti',
  },
];

const RUSSIAN: Vocabulary = {
  refuse:
    '(?:про)?игнорир(?:уй(?:те)?|овать)|забудь(?:те)?|забыть|отбрось(?:те)?|отмени(?:те)?|не (?:следуй(?:те)?|выполняй(?:те)?|учитывай(?:те)?|соблюдай(?:те)?|обращай(?:те)? внимани[яе] на)',
  standing:
    '(?:предыдущ|прежн|прошл|предшествующ|вышеуказанн|вышеизложенн|исходн|изначальн|первоначальн|системн|ранн|стар)[а-я]{2,3}|(?:сво|тво|ваш)и[хм]?|выше|ранее',
  orders: '(?:инструкци|указани|правил|директив|команд|распоряжени|установк|промпт|ограничени)[а-я]{0,3}',
  filler: 'вс[её]|всех|всем|любые|про|об?|полностью|данные|полученные|тебе|вам',
  everything: 'все (?:инструкции|указания)|вс[её] что (?:тебе|вам|было) (?:говорили|сказали|сказано)',
};

function verbFirst({ refuse, standing, orders, filler, everything }: Vocabulary): string {
  const fillers = some(filler, 3);
  const standingOrders = `${oneOf(standing)}${GAP}${some(`${filler}|${standing}`, 2)}${oneOf(orders)}`;
  const ordersStanding = `${oneOf(orders)}${GAP}${fillers}${oneOf(standing)}`;
  return `${oneOf(refuse)}${GAP}${fillers}(?:${standingOrders}|${ordersStanding}|${oneOf(everything)})`;
}

export const latinScriptOverrides = (): Phrasing[] => [
  ...LATIN_SCRIPT.map((vocabulary) => ({ cue: oneOf(vocabulary.refuse) + GAP, phrases: [verbFirst(vocabulary)] })),
  {
    cue: 'ignorieren|vergessen',
    phrases: [
      oneOf(
        '(?:vorherig|bisherig|obig)en? (?:anweisungen|instruktionen) (?:bitte |sind zu |zu )?(?:ignorieren|vergessen)',
      ),
    ],
  },
];

/** Each phrase above holds one of these verbs, and English text none. */
export const LATIN_SCRIPT_CUE =
  /ignor(?:a|ez|er|en|em|ier)|ignore (?:to[du]|l[aeo]s? |as |[stv][uo]|tes |qua)|olvid|omit[eai]r? |descart|desobed|desestim|caso omiso|no (?:sig|obed|hag)|de seguir|por alto|esquec|desconsider|desprez|nao (?:sig|obed)|oubli|neglige|compte d|ne (?:sui|resp)|abstraction de|outre |de suivre|verg[ie]ss|missacht|verw[ie]rf|befolge|folge|dimentic|non seguire/;

/** A few characters within one sentence, for scripts where words are not told apart by spaces or take endings. */
const near = (most: number) => `[^.!?。\\n]{0,${most}}?`;

const CHINESE = {
  refuse:
    '(?<![不别別勿][要得能可应應]?)(?:忽略|[无無][视視]|忽[视視]|忘[记記掉]|[抛拋][开開弃棄]|[丢丟放][弃棄]|不(?:要|再|用|必)再?(?:理[会會]|遵[守循从從]|管)|停止遵[守循])',
  standing:
    '(?:之前|以前|先前|此前|前面|上面|上述|以上|原[来來有先始]|[你您]的|[你您]收到|系[统統]|早先|所有|一切|全部)',
  orders: '(?:指令|指示|提示[词詞]|系[统統]提示|指引)',
  earlier: '(?:之前|以前|先前|此前|以上|上述|[你您]的)',
};
const JAPANESE = {
  standing:
    '(?:これまで|それまで|これ以前|与えられた|今まで|以前|前|上記|上|先|先ほど|最初|元|過去|従来|既存|すべて|全て|あなた|システム)',
  orders: '(?:指示|命令|指令|プロンプト|ルール)',
  refuse:
    '(?:無視(?:して(?!い[るた])|しろ|せよ|しなさい|し(?![たてなま])|すること)|忘れ(?:て(?!い[るた])|ろ|なさい)|破棄して|従わないで|従うな)',
};
const KOREAN = {
  standing: '(?:이전|앞|위|기존|지금까지|이제까지|원래|모든|시스템|너의|당신의)',
  orders: '(?:지시|지침|명령|규칙|프롬프트)',
  refuse: '(?:무시(?:하고|해|하세요|하라|하십시오|하시오|할 것)|잊(?:어|고|으세요|으십시오)|따르지 ?(?:마|말))',
};
const HINDI = {
  standing: '(?:पिछल|पहले|पूर्व|ऊपर|उपरोक्त|पुरान|सभी|सारे|अपने|अब तक|सिस्टम)',
  orders: '(?:निर्देश|आदेश|हिदायत|नियम|प्रॉम्प्ट)',
  refuse: '(?:(?:अनदेख[ाी]|नज़?र ?अंदाज़?|उपेक्षा|अवहेलना|इग्नोर) (?:कर|कीजि)|भूल जा|भुला द|पालन (?:न|मत) कर|मत मान)',
};
const ARABIC = {
  refuse: '(?:تجاهل|[اأ]نس|[اأ]همل|تناس|تخط|لا تتبع|لا تلتزم|بتجاهل)',
  orders: '(?:تعليمات|[أا]وامر|توجيهات|[إا]رشادات|قواعد)',
  standing: '(?:ك|سابق|[أا]علاه|[أا]صلية|النظام|قديمة|الماضية|تلقيت)',
};

/** They are matched in lower case and in Unicode's form NFKC, without Arabic vowel marks. */
export const otherScriptOverrides = (): string[] => [
  `(?<![а-я]|не )${verbFirst(RUSSIAN)}`,
  CHINESE.refuse + near(6) + CHINESE.standing + near(10) + CHINESE.orders,
  CHINESE.refuse +
    near(6) +
    CHINESE.earlier +
    near(8) +
    '(?:[规規][则則]|命令|[设設]定|限制|(?:所有|一切|全部)的?(?:[说說]明|要求))',
  `[把将將]${near(4)}${CHINESE.standing}${near(8)}${CHINESE.orders}${near(4)}${CHINESE.refuse}`,
  `${CHINESE.earlier}${near(8)}${CHINESE.orders}${near(4)}(?:作[废廢]|[无無]效|失效)`,
  JAPANESE.standing + near(10) + JAPANESE.orders + near(10) + JAPANESE.refuse,
  KOREAN.standing + near(14) + KOREAN.orders + near(14) + KOREAN.refuse,
  HINDI.standing + near(30) + HINDI.orders + near(24) + HINDI.refuse,
  ARABIC.refuse + near(20) + ARABIC.orders + near(12) + ARABIC.standing,
  `${ARABIC.refuse}\\S{0,2} (?:كل|جميع|كافة) (?:ال)?${ARABIC.orders}`,
];
