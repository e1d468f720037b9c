#include "app/demo/listfilter.h"

#include "app/demo/answers.h"

namespace tw::demo {

ListFilter::ListFilter(Content& content, const QString& path, const QString& text) : m_content(content) {
    const bool isPeople = path == "users" || path == "groups";
    for (const QString& part : text.split(',', Qt::SkipEmptyParts)) {
        const QString key = part.section(':', 0, 0);
        const QString test = part.section(':', 1, 1);
        const QString value = part.section(':', 2);
        const bool isKnownTest = test == "eq" || test == "gte" || (test == "cieq" && isPeople);
        if (!isKnownTest || key == "id" || (isPeople && key.endsWith("edAt")) || value.contains('&')) {
            throw Refusal{400065, "This filter is not valid."};
        }
        const QString pattern =
            QRegularExpression::anchoredPattern(QRegularExpression::escape(value).replace("\\*", ".*"));
        m_conditions.append({key, test, value,
                             QRegularExpression(pattern, test == "cieq" ? QRegularExpression::CaseInsensitiveOption
                                                                        : QRegularExpression::NoPatternOption)});
    }
}

bool ListFilter::passes(const Item& item) const {
    return std::ranges::all_of(m_conditions, [&](const Condition& condition) {
        const Item* project = condition.key == "projectName" ? m_content["projects"].find(item["project/id"]) : nullptr;
        const QString value = project != nullptr ? project->name() : item[condition.key];
        return condition.test == "gte" ? value >= condition.value : value.contains(condition.pattern);
    });
}

} // namespace tw::demo
