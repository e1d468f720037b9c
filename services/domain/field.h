#pragma once

#include <QStringList>

namespace tw {

/// The key of a column, with the type of its values. Times are text; see `isoTime`.
template <typename T>
struct Field {
    const char* key;

    operator QString() const { return QString::fromLatin1(key); }
    friend bool operator==(const QString& text, Field field) { return text == QLatin1String(field.key); }
};

/// Constants for the columns that code reads or writes. A column that is only listed and exported needs none.
namespace field {

inline constexpr Field<QString> action{"action"};
inline constexpr Field<QString> actorId{"actor_id"};
inline constexpr Field<QStringList> allowed{"allowed"};
inline constexpr Field<bool> attachImage{"attach_image"};
inline constexpr Field<bool> attachPdf{"attach_pdf"};
inline constexpr Field<QString> authSetting{"auth_setting"};
inline constexpr Field<QString> authenticationType{"authentication_type"};
inline constexpr Field<QString> category{"category"};
inline constexpr Field<QString> certificationNote{"certification_note"};
inline constexpr Field<QString> connectionType{"connection_type"};
inline constexpr Field<qint64> consecutiveFailedCount{"consecutive_failed_count"};
inline constexpr Field<QString> contentId{"content_id"};
inline constexpr Field<QString> contentName{"content_name"};
inline constexpr Field<QString> contentPermissions{"content_permissions"};
inline constexpr Field<QString> contentType{"content_type"};
inline constexpr Field<QString> contentUrl{"content_url"};
inline constexpr Field<QString> createdAt{"created_at"};
inline constexpr Field<QString> customViewId{"custom_view_id"};
inline constexpr Field<QString> datasource{"datasource"};
inline constexpr Field<QString> datasourceId{"datasource_id"};
inline constexpr Field<QString> defaultViewId{"default_view_id"};
inline constexpr Field<QStringList> denied{"denied"};
inline constexpr Field<QString> description{"description"};
inline constexpr Field<QString> destination{"destination"};
inline constexpr Field<QString> detail{"detail"};
inline constexpr Field<QString> domain{"domain"};
inline constexpr Field<QString> email{"email"};
inline constexpr Field<bool> embedPassword{"embed_password"};
inline constexpr Field<bool> encryptExtracts{"encrypt_extracts"};
inline constexpr Field<QString> endTime{"end_time"};
inline constexpr Field<QString> endedAt{"ended_at"};
inline constexpr Field<QString> event{"event"};
inline constexpr Field<QString> eventTime{"event_time"};
inline constexpr Field<bool> externalUserEnabled{"external_user_enabled"};
inline constexpr Field<QString> facts{"facts"};
inline constexpr Field<qint64> fieldCount{"field_count"};
inline constexpr Field<QStringList> fields{"fields"};
inline constexpr Field<QString> flag{"flag"};
inline constexpr Field<QString> flowId{"flow_id"};
inline constexpr Field<QString> formula{"formula"};
inline constexpr Field<QString> frequency{"frequency"};
inline constexpr Field<QString> fullName{"full_name"};
inline constexpr Field<QString> grantLicenseMode{"grant_license_mode"};
inline constexpr Field<QString> granteeId{"grantee_id"};
inline constexpr Field<QString> granteeKind{"grantee_kind"};
inline constexpr Field<QString> groupId{"group_id"};
inline constexpr Field<QStringList> groupIds{"group_ids"};
inline constexpr Field<QStringList> groupNames{"group_names"};
inline constexpr Field<bool> hasExtracts{"has_extracts"};
inline constexpr Field<qint64> hitsTotal{"hits_total"};
inline constexpr Field<QString> host{"host"};
inline constexpr Field<QString> id{"id"};
inline constexpr Field<QStringList> idleUserFilters{"idle_user_filters"};
inline constexpr Field<QStringList> intervalHours{"interval_hours"};
inline constexpr Field<QStringList> intervalMinutes{"interval_minutes"};
inline constexpr Field<bool> isActive{"is_active"};
inline constexpr Field<bool> isCertified{"is_certified"};
inline constexpr Field<bool> isElevated{"is_elevated"};
inline constexpr Field<bool> isUnderLock{"is_under_lock"};
inline constexpr Field<QString> itemId{"item_id"};
inline constexpr Field<QString> itemKind{"item_kind"};
inline constexpr Field<QString> jobType{"job_type"};
inline constexpr Field<QString> kind{"kind"};
inline constexpr Field<QStringList> labels{"labels"};
inline constexpr Field<QString> lastAccessedAt{"last_accessed_at"};
inline constexpr Field<QString> lastLogin{"last_login"};
inline constexpr Field<QString> lastPublishedAt{"last_published_at"};
inline constexpr Field<QStringList> localFiles{"local_files"};
inline constexpr Field<QString> luid{"luid"};
inline constexpr Field<QString> message{"message"};
inline constexpr Field<QString> minimumSiteRole{"minimum_site_role"};
inline constexpr Field<QStringList> monthDays{"month_days"};
inline constexpr Field<QString> name{"name"};
inline constexpr Field<bool> neverUsed{"never_used"};
inline constexpr Field<QString> nextRunAt{"next_run_at"};
inline constexpr Field<QString> notes{"notes"};
inline constexpr Field<bool> oauthManagedKeychain{"oauth_managed_keychain"};
inline constexpr Field<qint64> otherFormulas{"other_formulas"};
inline constexpr Field<qint64> otherNames{"other_names"};
inline constexpr Field<QString> outcome{"outcome"};
inline constexpr Field<QString> ownerId{"owner_id"};
inline constexpr Field<QString> ownerName{"owner_name"};
inline constexpr Field<QString> pageOrientation{"page_orientation"};
inline constexpr Field<QString> pageSize{"page_size"};
inline constexpr Field<QString> parentId{"parent_id"};
inline constexpr Field<QString> parentProjectId{"parent_project_id"};
inline constexpr Field<QString> path{"path"};
inline constexpr Field<QString> payload{"payload"};
inline constexpr Field<QString> planId{"plan_id"};
inline constexpr Field<QString> projectId{"project_id"};
inline constexpr Field<QString> projectPath{"project_path"};
inline constexpr Field<QStringList> publishedSources{"published_sources"};
inline constexpr Field<bool> refreshExtractTriggered{"refresh_extract_triggered"};
inline constexpr Field<QString> scheduleId{"schedule_id"};
inline constexpr Field<QString> scheduleName{"schedule_name"};
inline constexpr Field<QString> scope{"scope"};
inline constexpr Field<QString> seenAt{"seen_at"};
inline constexpr Field<bool> sendIfViewEmpty{"send_if_view_empty"};
inline constexpr Field<QString> serverAddress{"server_address"};
inline constexpr Field<QString> serverPort{"server_port"};
inline constexpr Field<qint64> sheetCount{"sheet_count"};
inline constexpr Field<QString> sheetType{"sheet_type"};
inline constexpr Field<bool> showTabs{"show_tabs"};
inline constexpr Field<QString> siteRole{"site_role"};
inline constexpr Field<qint64> runsAWeek{"runs_a_week"};
inline constexpr Field<qint64> size{"size"};
inline constexpr Field<QString> source{"source"};
inline constexpr Field<QString> startTime{"start_time"};
inline constexpr Field<QString> startedAt{"started_at"};
inline constexpr Field<QString> state{"state"};
inline constexpr Field<QString> status{"status"};
inline constexpr Field<QString> summary{"summary"};
inline constexpr Field<bool> suspended{"suspended"};
inline constexpr Field<QStringList> tags{"tags"};
inline constexpr Field<QString> tableId{"table_id"};
inline constexpr Field<QString> targetId{"target_id"};
inline constexpr Field<QString> text{"text"};
inline constexpr Field<QString> title{"title"};
inline constexpr Field<qint64> totalViewCount{"total_view_count"};
inline constexpr Field<QString> type{"type"};
inline constexpr Field<qint64> unusedFieldCount{"unused_field_count"};
inline constexpr Field<QString> updatedAt{"updated_at"};
inline constexpr Field<bool> useRemoteQueryAgent{"use_remote_query_agent"};
inline constexpr Field<qint64> userCount{"user_count"};
inline constexpr Field<QString> userId{"user_id"};
inline constexpr Field<QString> userName{"user_name"};
inline constexpr Field<QString> value{"value"};
inline constexpr Field<QString> version{"version"};
inline constexpr Field<QString> viewId{"view_id"};
inline constexpr Field<QString> webpageUrl{"webpage_url"};
inline constexpr Field<QStringList> weekDays{"week_days"};
inline constexpr Field<QString> workbook{"workbook"};
inline constexpr Field<QString> workbookId{"workbook_id"};
inline constexpr Field<QString> workbookName{"workbook_name"};

} // namespace field
} // namespace tw
