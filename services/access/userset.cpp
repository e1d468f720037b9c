#include "services/access/userset.h"

#include <bit>

namespace tw {

UserSet::UserSet(qsizetype size, bool hasAll)
    : m_words((size + wordSize - 1) / wordSize, hasAll ? ~quint64(0) : 0), m_size(size) {
    if (size % wordSize != 0) {
        m_words.last() &= bitOf(size) - 1;
    }
}

qsizetype UserSet::count() const {
    qsizetype count = 0;
    for (const quint64 word : m_words) {
        count += std::popcount(word);
    }
    return count;
}

void UserSet::set(qsizetype user, bool isIn) {
    growTo(user + 1);
    quint64& word = m_words[user / wordSize];
    word = isIn ? word | bitOf(user) : word & ~bitOf(user);
}

void UserSet::growTo(qsizetype size) {
    if (size > m_size) {
        m_size = size;
        m_words.resize((size + wordSize - 1) / wordSize);
    }
}

template <typename Operation>
UserSet& UserSet::combine(const UserSet& other, const Operation& operation) {
    growTo(other.m_size);
    qsizetype index = 0;
    for (quint64& word : m_words) {
        word = operation(word, other.m_words.value(index++));
    }
    return *this;
}

UserSet& UserSet::operator|=(const UserSet& other) {
    return combine(other, std::bit_or());
}

UserSet& UserSet::operator&=(const UserSet& other) {
    return combine(other, std::bit_and());
}

UserSet& UserSet::operator-=(const UserSet& other) {
    return combine(other, [](quint64 mine, quint64 theirs) { return mine & ~theirs; });
}

} // namespace tw
