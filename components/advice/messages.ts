import { defineMessages } from '@/components/i18n';

export const messages = defineMessages({
  en: {
    title: 'Advice',
    note: 'Ranked by the time at stake, from {from} to {to}.',
    none: 'Nothing to change yet. Advice appears once a cause has cost a tool five calls and a second.',
    sessions: 'See the sessions',
    change: 'Change it',
    all: 'Show all {count, number}',
    fewer: 'Show fewer',
    upTo: 'Up to {time}',
    wasted: '{time} net waste',
    freshness: 'Freshness',
    do: {
      allow: 'Allow {tool} to run early, if it is safe',
      wasteful: 'Raise the threshold of {tool}, or switch it off',
      'narrow-scope': 'Narrow the scope of {tool}, and of the writes that outdate it',
      'answers-move': 'Shorten the maximum age of {tool}, or switch it off',
      'lower-threshold': 'Lower the threshold of {tool}',
      'add-projection': 'Declare where the arguments of {tool} come from',
      'raise-timeout': 'Raise the timeout of {tool}',
      'raise-max-age': 'Raise the maximum age of {tool}, if its data allows',
      'raise-budget': 'Raise the budget of {tool}',
      'raise-limit': 'Allow more early calls in flight for {tool}, if its upstream has room',
    },
    evidence: {
      allow: 'Allowing it would have saved {time}: {count, number} calls were foreseen, and lacked only permission.',
      wasteful:
        'It wastes more than it saves: {count, number} of {launches, number} launches were discarded, and kept the upstream busy for {wasted} to save {saved}.',
      'narrow-scope': '{count, number} hits, worth {time}, were lost to writes in other sessions: {writes}.',
      'answers-move': 'The answer had moved in {count, number} of {audits, number} commits that were run again.',
      'lower-threshold':
        '{count, number} calls were foreseen but scored too low, and took {time}. A lower threshold also wastes more calls.',
      'add-projection': '{count, number} calls were foreseen without their arguments, and took {time}.',
      'raise-timeout':
        '{count, number} right guesses timed out before the agent asked, and the real calls took {time}.',
      'raise-max-age': '{count, number} right guesses expired before the agent asked, and the real calls took {time}.',
      'raise-budget': '{count, number} right guesses were held back by a budget, and the real calls took {time}.',
      'raise-limit':
        '{count, number} right guesses found no free slot, and the real calls took {time}. The limit per upstream can be raised; the limit of two per session cannot.',
    },
  },
  zh: {
    title: '建议',
    note: '按涉及的时间排序，范围为 {from} 至 {to}。',
    none: '暂无需要调整之处。当某个原因影响一个工具至少五次调用、累计一秒后，这里会给出建议。',
    sessions: '查看会话',
    change: '去调整',
    all: '显示全部 {count, number} 条',
    fewer: '收起',
    upTo: '最多 {time}',
    wasted: '净浪费 {time}',
    freshness: '新鲜度',
    do: {
      allow: '在确认安全的前提下，允许 {tool} 预执行',
      wasteful: '提高 {tool} 的阈值，或将其关闭',
      'narrow-scope': '缩小 {tool} 及使其失效的写操作的作用域',
      'answers-move': '缩短 {tool} 的最长有效期，或将其关闭',
      'lower-threshold': '降低 {tool} 的阈值',
      'add-projection': '声明 {tool} 的参数来自何处',
      'raise-timeout': '延长 {tool} 的超时时间',
      'raise-max-age': '在数据允许的前提下，延长 {tool} 的最长有效期',
      'raise-budget': '提高 {tool} 的预算',
      'raise-limit': '在上游仍有余量的前提下，为 {tool} 放宽并发预执行上限',
    },
    evidence: {
      allow: '若已允许，本可节省 {time}：有 {count, number} 次调用已被预测到，只差许可。',
      wasteful:
        '浪费多于节省：{launches, number} 次预执行中有 {count, number} 次被丢弃，占用上游 {wasted}，只节省了 {saved}。',
      'narrow-scope': '有 {count, number} 次命中（合 {time}）因其他会话的写操作而落空：{writes}。',
      'answers-move': '重新执行的 {audits, number} 次提交中，有 {count, number} 次结果已变化。',
      'lower-threshold': '有 {count, number} 次调用已被预测到但得分不足，共耗时 {time}。降低阈值也会浪费更多调用。',
      'add-projection': '有 {count, number} 次调用已被预测到但缺少参数，共耗时 {time}。',
      'raise-timeout': '有 {count, number} 次正确的猜测在智能体请求前超时，真实调用共耗时 {time}。',
      'raise-max-age': '有 {count, number} 次正确的猜测在智能体请求前过期，真实调用共耗时 {time}。',
      'raise-budget': '有 {count, number} 次正确的猜测因预算而未发起，真实调用共耗时 {time}。',
      'raise-limit':
        '有 {count, number} 次正确的猜测没有空闲名额，真实调用共耗时 {time}。每个上游的上限可以提高，每个会话最多两个的限制则不能。',
    },
  },
});
