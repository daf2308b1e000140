#include "runtime/settings/Condition.h"

#include "runtime/settings/ConditionTokens.h"
#include "runtime/settings/Symbols.h"
#include "runtime/support/Text.h"

namespace jibarm {

namespace {

using Op = Condition::Op;
using Token = ConditionToken;

class Parser
{
public:
    Parser(Condition &condition, const Symbols &symbols)
        : m_tokens(tokenizeCondition(condition.text)), m_nodes(condition.nodes), m_symbols(symbols)
    {}

    std::optional<ConditionError> parse()
    {
        if (m_tokens.size() > maxConditionTokens)
            fail(peek(), "the condition is too long; split it among several transitions");
        else if (!peek().text.empty())
            either();
        if (!peek().text.empty())
            fail(peek(), R"(expected "and" or "or" before )" + inQuotes(peek().text));
        return m_error;
    }

private:
    const Token &peek() const { return m_tokens[m_at]; }

    Token take()
    {
        const Token token = peek();
        m_at = std::min(m_at + 1, m_tokens.size() - 1);
        return token;
    }

    bool accept(std::string_view word, std::string_view symbol)
    {
        const bool found = !m_error && (equalIgnoringCase(peek().text, word) || peek().text == symbol);
        if (found)
            take();
        return found;
    }

    int fail(const Token &token, const std::string &message)
    {
        if (!m_error)
            m_error = {token.offset, message};
        return -1;
    }

    int add(const Condition::Node &node)
    {
        m_nodes.push_back(node);
        return int(m_nodes.size()) - 1;
    }

    int either()
    {
        int left = both();
        while (accept("or", "||"))
            left = add({Op::Or, 0, left, both()});
        return left;
    }

    int both()
    {
        int left = test();
        while (accept("and", "&&"))
            left = add({Op::And, 0, left, test()});
        return left;
    }

    int test()
    {
        if (accept("not", "!"))
            return add({Op::Not, 0, test()});
        if (accept("(", "(")) {
            const int inner = either();
            return accept(")", ")") ? inner : fail(peek(), "expected a closing parenthesis");
        }
        if (accept("true", "true"))
            return add({Op::Number, 1});
        return accept("false", "false") ? add({Op::Number, 0}) : comparison();
    }

    std::optional<Op> comparator()
    {
        constexpr std::array<std::pair<const char *, Op>, 6> comparators{{{"==", Op::Equal},
                                                                          {"!=", Op::NotEqual},
                                                                          {"<", Op::Less},
                                                                          {"<=", Op::LessOrEqual},
                                                                          {">", Op::Greater},
                                                                          {">=", Op::GreaterOrEqual}}};
        for (const auto &[symbol, op] : comparators) {
            if (accept(symbol, symbol))
                return op;
        }
        if (peek().text == "=")
            fail(peek(), "write == to compare");
        return std::nullopt;
    }

    int comparison()
    {
        const Token name = take();
        const int index = m_symbols.find(NameKind::Parameter, name.text);
        if (name.text.empty())
            return fail(name, "the condition ends where a parameter should follow");
        if (parseNumber(name.text))
            return fail(name, "put the parameter first, as in speed > 200");
        if (index < 0)
            return fail(name, "unknown parameter " + inQuotes(name.text) +
                                  suggestion(name.text, m_symbols.names(NameKind::Parameter)));

        const Parameter &parameter = m_symbols.parameters()[index];
        const int left = add({Op::Parameter, 0, index});
        const std::optional<Op> op = comparator();
        if (!op && parameter.type != ParameterType::Flag)
            return fail(name, inQuotes(name.text) + " is not a flag; compare it with " + parameter.expectation());
        if (!op)
            return left;
        if (!parameter.options().empty() && *op != Op::Equal && *op != Op::NotEqual)
            return fail(name, inQuotes(name.text) + " is not a number; compare it with == or !=");
        return add({*op, 0, left, operand(name, parameter)});
    }

    int operand(const Token &name, const Parameter &parameter)
    {
        const Token token = take();
        std::string_view word = token.text;
        if (word.size() > 2 && (word.front() == '"' || word.front() == '\'') && word.back() == word.front())
            word = word.substr(1, word.size() - 2);
        const std::vector<std::string> options = parameter.options();
        if (const auto number = options.empty() ? parseNumber(word) : parameter.numberOf(std::string(word)))
            return add({Op::Number, *number});
        const int other = m_symbols.find(NameKind::Parameter, word);
        if (other >= 0 && m_symbols.parameters()[other].options() == options)
            return add({Op::Parameter, 0, other});
        return fail(token, inQuotes(name.text) + " can be compared with " + parameter.expectation() + ", not " +
                               (word.empty() ? "nothing" : inQuotes(word)) + suggestion(word, options));
    }

    std::vector<Token> m_tokens;
    size_t m_at = 0;
    std::vector<Condition::Node> &m_nodes;
    const Symbols &m_symbols;
    std::optional<ConditionError> m_error;
};

double evaluateNode(const std::vector<Condition::Node> &nodes, size_t index, const ValueInputs &inputs)
{
    const Condition::Node &node = nodes[index];
    const auto left = [&] { return evaluateNode(nodes, node.left, inputs); };
    const auto right = [&] { return evaluateNode(nodes, node.right, inputs); };
    switch (node.op) {
    case Op::Number:
        break;
    case Op::Parameter:
        return inputs.parameter(node.left);
    case Op::Not:
        return left() == 0;
    case Op::And:
        return left() != 0 && right() != 0;
    case Op::Or:
        return left() != 0 || right() != 0;
    case Op::Equal:
        return left() == right();
    case Op::NotEqual:
        return left() != right();
    case Op::Less:
        return left() < right();
    case Op::LessOrEqual:
        return left() <= right();
    case Op::Greater:
        return left() > right();
    case Op::GreaterOrEqual:
        return left() >= right();
    }
    return node.number;
}

} // namespace

bool Condition::holds(const ValueInputs &inputs) const
{
    return nodes.empty() || evaluateNode(nodes, nodes.size() - 1, inputs) != 0;
}

std::optional<ConditionError> compileCondition(Condition &condition, const Symbols &symbols)
{
    condition.nodes.clear();
    std::optional<ConditionError> error = Parser(condition, symbols).parse();
    if (error)
        condition.nodes = {{Op::Number, 0}};
    return error;
}

} // namespace jibarm
