#pragma once

#include <QSettings>
#include <QToolButton>

namespace tw {

class FilterBar;

/// A menu of the filters that a person has named, for one table of one profile.
class SavedFilters : public QToolButton {
    Q_OBJECT

public:
    SavedFilters(QSettings& settings, QString profileId, FilterBar& filters);

    void setTable(const QString& name) { m_key = "filters/" + m_profileId + '/' + name; }

private:
    void fillMenu();
    void askForName();
    /// An empty state removes it.
    void store(const QString& name, const QVariantMap& state);

    QSettings& m_settings;
    QString m_profileId;
    FilterBar& m_filters;
    QString m_key;
};

} // namespace tw
