#pragma once

#include "app/demo/content.h"

#include <QRegularExpression>

namespace tw::demo {

/// The `filter` parameter of a list call. Throws a Refusal for a filter that Tableau would reject.
class ListFilter {
public:
    ListFilter(Content& content, const QString& path, const QString& text);

    bool passes(const Item& item) const;

private:
    struct Condition {
        QString key;
        QString test;
        QString value;
        QRegularExpression pattern;
    };

    Content& m_content;
    QList<Condition> m_conditions;
};

} // namespace tw::demo
