#include "services/domain/builtins.h"

#include "services/core/text.h"

namespace tw {
namespace {

bool isOneOf(const QString& name, const QStringList& names) {
    return std::ranges::any_of(names, [wanted = folded(name)](const QString& each) { return folded(each) == wanted; });
}

/// Tableau's own project is older than any project that a user gave the same name.
QString oldestNamed(QList<Record> projects, const QStringList& names) {
    projects.removeIf([&names](const Record& project) { return !isOneOf(project.name(), names); });
    std::ranges::stable_sort(projects, {}, [](const Record& project) { return project[field::createdAt]; });
    return projects.value(0).id();
}

} // namespace

QString findAllUsers(const QList<GroupSize>& localGroups, qint64 users) {
    static const QStringList names{
        "All Users",        "Alle Benutzer",    "Todos los usuarios", "Tous les utilisateurs",
        "Tutti gli utenti", "すべてのユーザー", "모든 사용자",        "Todos os usuários",
        "Alla användare",   "ผู้ใช้ทั้งหมด",         "所有用户",           "所有使用者"};
    qint64 most = 0;
    for (const GroupSize& group : localGroups) {
        most = std::max(most, group.members.value_or(0));
    }
    QList<GroupSize> named;
    QStringList full;
    for (const GroupSize& group : localGroups) {
        // Counts are read at different times, so one may be a little behind.
        if (isOneOf(group.name, names) && group.members.value_or(most) >= most - most / 10) {
            named << group;
        }
        if (group.members == most && most >= users && users > 0) {
            full << group.id;
        }
    }
    std::ranges::stable_sort(named, std::greater(), &GroupSize::members);
    if (named.size() == 1 || (named.size() > 1 && named.last().members)) {
        return named.first().id;
    }
    return full.size() == 1 ? full.first() : QString();
}

QString findDefaultProject(const QList<Record>& projects) {
    const auto described = std::ranges::find_if(projects, [](const Record& project) {
        return project[field::description] == "The default project that was automatically created by Tableau.";
    });
    // Only the English and the French name are confirmed by a public source.
    const QString named =
        oldestNamed(projects, {"Default", "Par défaut", "Standard", "Predeterminado", "Predefinito", "Padrão",
                               "デフォルト", "既定", "기본값", "ค่าเริ่มต้น", "默认值", "預設值"});
    return described != projects.end() ? described->id() : named;
}

QString findExternalAssetsProject(const QList<Record>& projects) {
    return oldestNamed(projects,
                       {"External Assets Default Project", "Projet par défaut de ressources externes",
                        "Projet par défaut pour les ressources externes", "Standardprojekt für externe Assets",
                        "Proyecto predeterminado de recursos externos.", "Progetto predefinito per risorse esterne",
                        "外部アセットの既定のプロジェクト", "외부 자산 기본 프로젝트",
                        "Projeto padrão de ativos externos", "Standardprojekt för externa resurser",
                        "โปรเจกต์เริ่มต้นของแอสเซทภายนอก", "外部资产默认项目", "外部資產預設專案"});
}

QString findAdminInsights(const QList<Record>& projects, const QStringList& systemOwned,
                          const QStringList& withSiteContent) {
    // Tableau takes a longer name only where someone has the shorter one.
    static const QStringList names{"Admin Insights", "Admin Insights (Tableau)", "Admin Insights (Tableau Online)"};
    QString best;
    std::pair<bool, qsizetype> bestRank{false, -1};
    for (const Record& project : projects) {
        const qsizetype name = names.indexOf(project.name());
        const bool isSystems =
            systemOwned.contains(project.id()) && (name >= 0 || withSiteContent.contains(project.id()));
        if (const std::pair rank(isSystems, name); rank > bestRank) {
            best = project.id();
            bestRank = rank;
        }
    }
    return best;
}

} // namespace tw
