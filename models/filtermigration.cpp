#include "models/filtermigration.h"

namespace tw {
namespace {

/// In `state`, each drop-down is stored as a list of its label and its value.
SavedQuestion questionOfFilter(const Stream& table, const QString& title, const QVariantMap& state) {
    SavedQuestion question{.title = title, .lists = {table.name}, .search = state["text"].toString().trimmed()};
    if (table.kind == Kind::Workbook) {
        question.lists << "datasources" << "flows";
        const bool showsAll = !question.search.isEmpty() || state.contains("filter:tags");
        question.lists << (showsAll ? QStringList{"views", "projects"} : QStringList());
    }
    for (const auto& [name, choice] : state.asKeyValueRange()) {
        const QString key = name.section(':', 1);
        const QVariant value = choice.toList().value(1);
        if (key == u"streams") {
            question.lists = {value.toString()};
        } else if (key == u"date") {
            const auto date = std::ranges::find_if(table.columns, [](const Column& each) {
                return each.shown && each.type == Type::Time && each.key != "next_run_at";
            });
            const int days = value.toInt();
            question.where.append({date == table.columns.end() ? key : date->key,
                                   days == 0 ? Comparison::Is : (days > 0 ? Comparison::AtLeast : Comparison::Below),
                                   days == 0 ? QString() : QString::number(std::abs(days)) + 'd'});
        } else if (!key.isEmpty()) {
            question.where.append({key == u"owner_name" ? "owner_id" : key, Comparison::Is, value.toString()});
        }
    }
    return question;
}

} // namespace

int migrateSavedFilters(QSettings& settings, const QString& profileId, PolicyFile& policy) {
    int count = 0;
    for (const Stream& table : allStreams()) {
        const QString key = "filters/" + profileId + '/' + table.name;
        const QVariantMap filters = settings.value(key).toMap();
        for (const auto& [title, state] : filters.asKeyValueRange()) {
            SavedQuestion question = questionOfFilter(table, title, state.toMap());
            question.name = freeQuestionName(title, policy.questions());
            policy.save(question, policy.path().isEmpty() ? policy.freshPath() : policy.path());
            ++count;
        }
        if (!filters.isEmpty()) {
            settings.remove(key);
        }
    }
    return count;
}

} // namespace tw
