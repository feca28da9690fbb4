//! The front page of the help, which is the first thing that a player sees, in their language.

use clap::Command;
use dizhu_rules::Language;

const EXAMPLES: &str = "\
Examples:
  dizhu                           Play in the browser
  dizhu --lan                     The same, and phones on this network can join
  dizhu play                      Play against two bots in the terminal
  dizhu classify 333444 5 6       What play is this?
  dizhu moves 3455667 --over 44   What beats a pair of fours?
  dizhu replay game.txt           Go through a saved game
  dizhu review game.txt           Where did I go wrong?
  dizhu help COMMAND              More about a command";

const CHINESE_PAGE: &str = "\
斗地主：规则精确，电脑够强，装上就能玩

用法：dizhu [选项] [命令]

命令：
{subcommands}

选项：
      --lan           让同一网络里的手机加入，并显示二维码
      --port <端口>   服务器的端口，默认 1991
      --data <目录>   保存玩家和牌局的目录
      --lang <en|zh>  结果和提示所用的语言，默认跟随系统
  -h, --help          显示帮助
  -V, --version       显示版本

示例：
  dizhu                           在浏览器里玩
  dizhu --lan                     同上，同一网络里的手机也能加入
  dizhu play                      在终端里和两个电脑玩家打牌
  dizhu classify 333444 5 6       这是什么牌型？
  dizhu moves 3455667 --over 44   哪些牌管得上一对 4？
  dizhu replay game.txt           回放一份牌谱
  dizhu review game.txt           复盘：哪一步打错了？
  dizhu help 命令                 查看一个命令的详细说明（英文）
";

/// A command that is not here keeps its English line.
const CHINESE_COMMANDS: &[(&str, &str)] = &[
    ("play", "在终端里和两个电脑玩家打牌"),
    ("join", "在终端里加入服务器上的房间，和浏览器里的人同桌"),
    ("serve", "开一个服务器，和亲友用浏览器一起玩"),
    ("admin", "管理服务器的数据：删除玩家或房间、备份、迁移"),
    ("classify", "判断一手牌是什么牌型"),
    ("compare", "判断一手牌能否管上另一手"),
    ("moves", "列出手牌里所有能出的牌"),
    ("split", "把手牌拆成一手一手的牌"),
    ("solve", "求解明牌残局：能不能赢，怎么赢"),
    ("puzzles", "生成残局题"),
    ("replay", "检查、回放或转换牌谱"),
    ("review", "复盘：找出每一步的失误和更好的打法"),
    ("advise", "边打边记，为真实牌桌上的你支招"),
    ("simulate", "让电脑玩家对局并统计结果"),
    ("arena", "用复式赛比较电脑玩家的强弱"),
    ("train", "训练神经网络"),
    ("bench", "测量速度"),
    ("engine", "逐行回答 JSON 查询，为其他程序当裁判和电脑玩家"),
    ("botzone", "作为 Bot 参加 Botzone 的斗地主对局"),
    ("completions", "生成 shell 命令补全脚本"),
    ("help", "显示某个命令的帮助"),
];

pub(crate) fn front_page(command: Command, language: Language) -> Command {
    if language != Language::Chinese {
        return command.after_help(EXAMPLES);
    }
    let translate = |subcommand: Command| match CHINESE_COMMANDS
        .iter()
        .find(|(name, _)| *name == subcommand.get_name())
    {
        Some((_, about)) => subcommand.about(about),
        None => subcommand,
    };
    let mut command = command.help_template(CHINESE_PAGE);
    // Building adds the `help` command, so that it can be translated too.
    command.build();
    command.mut_subcommands(translate)
}
