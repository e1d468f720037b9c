#pragma once

#include <QString>

#include <rapidcheck.h>

namespace tw::test {

/// Checks a property with a fixed seed, or the one in TABWARDEN_SEED.
template <typename Property>
bool holds(int cases, Property property, bool shrink = true) {
    rc::detail::TestParams parameters;
    parameters.seed = 1 + qEnvironmentVariableIntValue("TABWARDEN_SEED");
    parameters.maxSuccess = cases;
    parameters.disableShrinking = !shrink;
    const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    rc::detail::printResultMessage(result, std::cerr);
    std::cerr << '\n';
    return result.is<rc::detail::SuccessResult>();
}

/// 0 to `limit` - 1, evenly at any size.
inline int below(qsizetype limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, int(limit)));
}

template <typename T>
T oneOf(const QList<T>& choices) {
    return choices[below(choices.size())];
}

/// Text made of what has a meaning in XML, CSV, SQL or an address.
inline QString awkwardText() {
    static const QStringList parts{"a", "É", "日本", "😀", " ", ",", ";", "\"", "'",  "<b>", "&amp;", "%41",
                                   "+", "=", "/",    "\\", ".", "?", "#", "\n", "\t", "-",   "]]>"};
    QString text;
    for (int count = below(7); count > 0; --count) {
        text += oneOf(parts);
    }
    return text;
}

} // namespace tw::test
