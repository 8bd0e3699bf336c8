// What the dictionary lacks or gets wrong.

/** Characters of given names that are commoner today, on the mainland and in Taiwan and Hong Kong, than it shows. */
export const RECENT_GIVEN_CHARACTERS =
  '怡欣雅婷萱妍彤涵琪瑶璐莹蕾薇菲茜颖倩媛娜丹莉玲珊琳雯晶洁静敏慧佳嘉悦馨诗梦雨雪晴晓淑惠芬芳萍娟霞燕艳丽红梅' +
  '柔筠瑄妤婕芸芷蓉蕊瑾璇琦岚曦昕玥晗沁恬珮仪宜郁姿伶君凤' +
  '宇轩浩昊泽睿宸辰博豪杰俊凯翔航鹏磊鑫毅峰锋涛斌强伟勇刚军超亮飞龙辉冠彦廷柏承恩翰哲铭霖佑宏贤志家健楠帆洋旭晨霆腾麟靖音';

/** Common in foreign and Uyghur names, though commoner still in words. */
export const TRANSCRIBING_CHARACTERS = '史理查马阿依古丽买提木合热孜约翰汉乔安文森大卫保罗';

/** Words, places and brands that read like a surname and a given name. */
export const CHINESE_THINGS = [
  '李宁 周大福 周生生 周大生 谢瑞麟 潮宏基 张小泉 王老吉 王守义 王致和 张裕 杨国福 徐福记 周黑鸭 陈克明 李锦记 马应龙 毛戈平 谭木匠',
  '罗技 罗莱 罗森 罗蒙 高德 方太 林内 苏泊尔 康佳 华帝 华硕 金立 金蝶 安踏 安克 万科 万达 万豪 汤臣 雷蛇 雷克萨斯 林肯 凌志 蒙牛 古茗',
  '刘海 杨梅 朱红 殷红 林立 韩元 韩文 戴尔 吴中 吴哥 邵阳 邵武 胡琴 胡杨林 白玉兰 金元宝 陈皮 金骏眉 杨枝甘露 张江 陆家嘴 夏威夷 温哥华 金钥',
  '文心 宁德 兰蔻 康宝 施华 欧莱雅 范思哲 高洁丝 余额宝 云闪付 易宝 金龙鱼 叶黄素 高亮 高并发 高可用 高保真 常量 安卓 白屏 时延',
]
  .join(' ')
  .split(' ');
