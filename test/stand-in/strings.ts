import type { PageSettings } from "./scenario.ts";

const columns = ["en", "zh", "fr", "redesign"] as const;

/** The French and the redesigned texts are made up: they stand for labels that nobody has seen. */
// prettier-ignore
const table = {
  placeholder: ["Message DeepSeek", "给 DeepSeek 发送消息 ", "Écrire à DeepSeek", "Ask anything"],
  newChat: ["New chat", "开启新对话", "Nouvelle discussion", "Start over"],
  deepThink: ["DeepThink", "深度思考", "Réflexion approfondie", "Ponder"],
  search: ["Search", "智能搜索", "Rechercher", "Browse"],
  default: ["Instant", "快速模式", "Instantané", "Swift"],
  expert: ["Expert", "专家模式", "Spécialiste", "Scholar"],
  vision: ["Vision", "识图模式", "Images", "Eyes"],
  welcome: ["How can I help you?", "今天有什么可以帮到你？", "Comment puis-je aider ?", "Hello again"],
  footer: ["AI-generated, for reference only", "内容由 AI 生成，请仔细甄别", "Généré par IA", "May be wrong"],
  thinking: ["Thinking", "正在思考", "Réflexion", "Pondering"],
  thought: ["Thought for # seconds", "已思考（用时 # 秒）", "A réfléchi # secondes", "Pondered # s"],
  stopped: ["Stopped", "已停止", "Arrêté", "Halted"],
  continue: ["Continue", "继续生成", "Continuer", "Go on"],
  copy: ["Copy", "复制", "Copier", "Take"],
  download: ["Download", "下载", "Télécharger", "Keep"],
  readAloud: ["Read aloud", "朗读", "Lire à voix haute", "Speak"],
  cancel: ["Cancel", "取消", "Annuler", "Dismiss"],
  account: ["Phone number / email address", "请输入手机号/邮箱地址", "Téléphone / e-mail", "Account"],
  password: ["Password", "请输入密码", "Mot de passe", "Passphrase"],
  logIn: ["Log in", "登录", "Se connecter", "Enter"],
  logOut: ["Log out", "退出登录", "Se déconnecter", "Leave"],
  menu: ["Tools", "工具", "Outils", "Extras"],
  humanCheck: ["Verify you are human", "请完成人机验证", "Confirmez que vous êtes humain", "One more step"],
  dialog: ["Abnormal usage environment", "使用环境异常", "Environnement anormal", "A notice"],
  muted: ["Due to violation of user policies, your account has been suspended until #.", "由于违反用户使用规范，你的账号已被禁言至 #，如有疑问请联系我们。", "Votre compte est suspendu jusqu’au #.", "You are paused until #."],
  alreadyNew: ["You're already in the latest chat", "已经是最新对话", "Cette discussion est déjà nouvelle", "Nothing to clear"],
  deleted: ["This chat has been deleted.", "该对话已被删除", "Cette discussion a été supprimée.", "That thread is gone."],
  signedOut: ["You have signed out of your account, please log in again.", "登录信息已失效，请重新登录", "Veuillez vous reconnecter.", "Enter again."],
  tooLong: ["Content is too long (#%). Please shorten it and try again.", "内容超长约 #%，请删减后再试", "Contenu trop long (# %).", "Over by #%."],
  tooManyFiles: ["File limit reached. 50 files max per session.", "上传文件数达到上限，每个对话可上传 50 个文件", "50 fichiers au plus.", "Too many files."],
  removeFailed: ["Remove failed files to submit.", "请删除异常文件再发送", "Retirez les fichiers en échec.", "Drop the bad files."],
  uploadFailed: ["Upload failed", "上传失败", "Échec de l’envoi", "Not sent"],
  uploadBusy: ["Server busy", "服务器繁忙", "Serveur occupé", "Crowded"],
  parseFailed: ["Parsing failed", "解析失败", "Échec de l’analyse", "Not read"],
  noText: ["No text extracted", "未提取到文字", "Aucun texte extrait", "Blank"],
  fileRefused: ["May violate terms", "可能违反使用规范", "Contenu non conforme", "Not allowed"],
  unsupported: ["Unsupported file format", "该格式暂不支持", "Format non pris en charge", "Odd format"],
  audit: ["The image or file may violate terms", "图片或文件可能违反使用规范", "Image non conforme", "That picture is not allowed"],
  network: ["Check network and retry.", "请检查网络后重试", "Vérifiez le réseau.", "No connection."],
  sendFailed: ["Send failed. Try again later.", "消息未能发送，请稍后重试", "Échec de l’envoi du message.", "That did not go."],
  busy: ["Server busy, please try again later.", "服务器繁忙，请稍后再试", "Serveur occupé, réessayez plus tard.", "We are crowded."],
  unavailable: ["Server is temporarily unavailable.", "服务器暂时不可用", "Serveur indisponible.", "We are down."],
  rateLimit: ["Messages too frequent. Try again later.", "消息发送过于频繁，请稍后重试", "Messages trop fréquents.", "Slow down."],
  parallel: ["A message is being generated, please try again later.", "有消息正在生成，请稍后再试", "Un message est en cours.", "One at a time."],
  lengthLimit: ["Length limit reached. Please start a new chat.", "达到对话长度上限，请开启新对话", "Longueur maximale atteinte.", "This thread is full."],
  quota: ["Usage quota reached. Try again after it resets.", "使用额度已达上限，请额度恢复后再试", "Quota atteint.", "That is all for today."],
  refusal: ["Sorry, that's beyond my current scope. Let's talk about something else.", "你好，这个问题我暂时无法回答，让我们换个话题再聊聊吧。", "Désolé, parlons d’autre chose.", "Let us change the subject."],
} satisfies Record<string, [string, string, string, string]>;

export type StringKey = keyof typeof table;

export function translate({ language, redesign }: PageSettings, key: StringKey, value = "") {
  return table[key][columns.indexOf(redesign ? "redesign" : language)]!.replace("#", value);
}
