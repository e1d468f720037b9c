#pragma once

#include <QList>

namespace tw {

/// A set of an access model's users, each identified by its index there. A forecast combines millions of these sets, so
/// they are processed 64 users at a time, where QBitArray takes 8.
class UserSet {
public:
    UserSet() = default;
    /// A set with room for `size` users, which holds all of them or none.
    explicit UserSet(qsizetype size, bool hasAll = false);

    /// How many users it has room for.
    qsizetype size() const { return m_size; }
    /// How many users are in the set.
    qsizetype count() const;
    bool contains(qsizetype user) const { return user < m_size && ((m_words[user / wordSize] & bitOf(user)) != 0); }
    /// Adds or removes the user, growing the set if necessary.
    void set(qsizetype user, bool isIn = true);

    /// The result grows to the size of the larger operand.
    UserSet& operator|=(const UserSet& other);
    UserSet& operator&=(const UserSet& other);
    UserSet& operator-=(const UserSet& other);
    friend UserSet operator|(UserSet left, const UserSet& right) { return left |= right; }
    friend UserSet operator&(UserSet left, const UserSet& right) { return left &= right; }
    friend UserSet operator-(UserSet left, const UserSet& right) { return left -= right; }

    bool operator==(const UserSet&) const = default;
    friend size_t qHash(const UserSet& set, size_t seed = 0) {
        return qHashBits(set.m_words.constData(), size_t(set.m_words.size()) * sizeof(quint64), seed);
    }

private:
    static constexpr qsizetype wordSize = 64;

    static quint64 bitOf(qsizetype user) { return quint64(1) << (user % wordSize); }
    void growTo(qsizetype size);
    template <typename Operation>
    UserSet& combine(const UserSet& other, const Operation& operation);

    /// The bits past the size are always clear.
    QList<quint64> m_words;
    qsizetype m_size = 0;
};

} // namespace tw
